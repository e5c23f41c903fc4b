package dev.dryrack.db.job;

import dev.dryrack.db.queue.Task;
import dev.dryrack.db.queue.Ticket;
import dev.dryrack.job.Evaluation;
import dev.dryrack.job.JobRequest;
import dev.dryrack.job.Origin;
import dev.dryrack.job.Provenance;
import dev.dryrack.kind.Capability;
import dev.dryrack.kind.Metric;
import dev.dryrack.registry.Kinds;
import dev.dryrack.schema.Json;
import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.hibernate.annotations.DynamicUpdate;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.ObjectReader;
import tools.jackson.databind.node.ObjectNode;

/** A job's row. Whoever changes one holds its lock: see {@link JobStore#lock}. */
@Entity
@Table(name = "jobs")
@DynamicUpdate
@SuppressWarnings("UnusedVariable") // Some columns are read only by queries.
public class StoredJob {
    private static final ObjectReader VERDICT =
            Json.MAPPER.readerFor(String.class).at("/verdict").without(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

    @Id
    private UUID id;

    @Column(insertable = false, updatable = false)
    private long seq;

    private String owner;
    private String name;
    private String kind;

    @Enumerated(EnumType.STRING)
    private Origin source;

    @Enumerated(EnumType.STRING)
    private JobState state;

    private int priority;
    private String request;
    private int requestLength;
    private String machines;
    private String[] tags;
    private String search;
    private int total;
    private int done;
    private int unmet;
    private int nextPoint;
    private boolean brief;
    private String hardware = "";
    private String[] privileges = {};
    private String paths = "[]";
    private String metrics = "{}";
    private @Nullable String summary;
    private @Nullable String error;
    private String version = Provenance.VERSION;
    private String modelVersion = Kinds.MODEL_VERSION;
    private String details = "{}";
    private @Nullable String idempotencyKey;
    private @Nullable String requestDigest;
    private Instant createdAt;
    private @Nullable Instant startedAt;
    private @Nullable Instant finishedAt;

    protected StoredJob() {}

    /** @param machines the {@code NAME@VERSION} of each machine, by the name that the request has for it */
    public StoredJob(String owner, JobRequest request, Origin source, int total, Map<String, String> machines) {
        this.id = UUID.randomUUID();
        this.owner = owner;
        this.name = request.title();
        this.kind = request.kind();
        this.source = source;
        this.state = JobState.QUEUED;
        this.priority = request.priority();
        this.request = request.toJson().toString();
        this.requestLength = this.request.length();
        this.machines = StoredJson.write(machines);
        this.tags = JobFilter.tagsOf(request.labels(), machines.values());
        this.search = JobFilter.searchTextOf(id, name, request, machines.values());
        this.total = total;
        this.createdAt = now();
    }

    /**
     * Binds an {@code Idempotency-Key} to the request that it first came with.
     *
     * @param key null for all but the first of the jobs that one request makes
     */
    public void setIdempotency(@Nullable String key, String digest) {
        idempotencyKey = key;
        requestDigest = digest;
    }

    /** Keeps its points for workers that offer this. */
    public void setNeeds(Capability needs) {
        hardware = needs.hardware();
        privileges = needs.privileges().toArray(String[]::new);
    }

    /** Where its tasks stand in the queue. */
    public Ticket ticket() {
        return new Ticket(owner, priority, new Capability(hardware, Set.of(privileges)));
    }

    /** Says that one task will run it in a moment, too short to be worth recording that it has begun. */
    public void markBrief() {
        brief = true;
    }

    public boolean isBrief() {
        return brief;
    }

    /** Begins the job, or begins it again, under the model that will make all its points. */
    public void start(String runningModelVersion) {
        state = JobState.RUNNING;
        startedAt = now();
        version = Provenance.VERSION;
        modelVersion = runningModelVersion;
    }

    /** Takes the next points that no task has yet, at most {@code count} of them. Measurements go one at a time. */
    public Task.Points nextTask(int count) {
        int first = nextPoint;
        nextPoint = Math.min(total, first + (source == Origin.MEASURED ? 1 : count));
        return new Task.Points(id, first, nextPoint, false);
    }

    public int pointsWithoutTask() {
        return total - nextPoint;
    }

    /** For a job whose number of points is known only once it has run. */
    public void conclude(int points, ObjectNode findings) {
        total = points;
        nextPoint = points;
        summary = findings.toString();
    }

    /** Adds to what made the result, such as a device and its driver. Where workers differ in that, it names them all. */
    public void addDetails(Map<String, String> provenance) {
        Map<String, String> all = new LinkedHashMap<>(StoredJson.read(details, StoredJson.TEXT_BY_NAME));
        provenance.forEach((key, value) ->
                all.merge(key, value, (known, own) -> known.contains(own) ? known : known + "; " + own));
        details = StoredJson.write(all);
    }

    void count(List<Evaluation> evaluations) {
        done += evaluations.size();
        unmet += (int) evaluations.stream().filter(Evaluation::unmet).count();
        Set<String> allPaths = new LinkedHashSet<>(paths());
        Map<String, Metric> allMetrics = new LinkedHashMap<>(metrics());
        for (Evaluation evaluation : evaluations) {
            allPaths.addAll(evaluation.point().params().propertyNames());
            evaluation.metrics().forEach(metric -> allMetrics.putIfAbsent(metric.name(), metric));
        }
        paths = StoredJson.write(allPaths);
        metrics = StoredJson.write(allMetrics);
    }

    void forgetPoints() {
        done = 0;
        unmet = 0;
        nextPoint = 0;
        metrics = "{}";
    }

    void end(JobState finalState, @Nullable String why) {
        state = finalState;
        error = why == null ? null : StoredJson.storable(why);
        finishedAt = now();
    }

    public UUID id() {
        return id;
    }

    public String owner() {
        return owner;
    }

    public String name() {
        return name;
    }

    public String kind() {
        return kind;
    }

    public Origin source() {
        return source;
    }

    public JobState state() {
        return state;
    }

    public ObjectNode requestJson() {
        return StoredJson.object(request);
    }

    public JobRequest request() {
        return JobRequest.fromJson(requestJson());
    }

    public Map<String, String> machines() {
        return StoredJson.read(machines, StoredJson.TEXT_BY_NAME);
    }

    public int total() {
        return total;
    }

    public int done() {
        return done;
    }

    /** How many of its points miss its {@code require}. */
    public int unmet() {
        return unmet;
    }

    /** The keys of its points' {@code params}. */
    public List<String> paths() {
        return StoredJson.read(paths, StoredJson.TEXTS);
    }

    public Map<String, Metric> metrics() {
        return StoredJson.read(metrics, StoredJson.METRIC_BY_NAME);
    }

    public @Nullable ObjectNode summary() {
        return summary == null ? null : StoredJson.object(summary);
    }

    /** A check's, read without the rest of its summary, which may be large. */
    public @Nullable String verdict() {
        return summary == null || !kind.equals("check") ? null : VERDICT.readValue(summary);
    }

    public @Nullable String error() {
        return error;
    }

    public String modelVersion() {
        return modelVersion;
    }

    public Provenance provenance() {
        List<String> used = machines().values().stream().distinct().toList();
        return new Provenance(version, modelVersion, used, StoredJson.read(details, StoredJson.TEXT_BY_NAME));
    }

    @Nullable
    String requestDigest() {
        return requestDigest;
    }

    public Instant createdAt() {
        return createdAt;
    }

    public @Nullable Instant startedAt() {
        return startedAt;
    }

    public @Nullable Instant finishedAt() {
        return finishedAt;
    }

    /** To the precision that PostgreSQL keeps, so that a job reads the same before and after it is stored. */
    private static Instant now() {
        return Instant.now().truncatedTo(ChronoUnit.MICROS);
    }
}
