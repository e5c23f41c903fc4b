package dev.dryrack.db.job;

import static java.util.Objects.requireNonNull;

import dev.dryrack.analysis.logs.ImportedJob;
import dev.dryrack.db.file.Keyed;
import dev.dryrack.db.queue.Counters;
import dev.dryrack.db.queue.Signals;
import dev.dryrack.db.queue.Task;
import dev.dryrack.db.queue.TaskQueue;
import dev.dryrack.job.Evaluation;
import dev.dryrack.schema.FileRef;
import jakarta.persistence.EntityManager;
import jakarta.persistence.LockModeType;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import org.springframework.transaction.annotation.Propagation;
import org.springframework.transaction.annotation.Transactional;

/** The life of a job: accepting it, recording its points, and ending it. Each step is one transaction. */
@Component
public class JobStore {
    private final JobRepository jobs;
    private final EntityManager entities;
    private final PointStore points;
    private final TaskQueue queue;
    private final Signals signals;
    private final Counters counters;

    JobStore(
            JobRepository jobs,
            EntityManager entities,
            PointStore points,
            TaskQueue queue,
            Signals signals,
            Counters counters) {
        this.jobs = jobs;
        this.entities = entities;
        this.points = points;
        this.queue = queue;
        this.signals = signals;
        this.counters = counters;
    }

    /**
     * Stores a job with its first task, so that it is either lost to nobody or was never accepted.
     *
     * @param inputs the jobs whose points it works on
     */
    @Transactional
    public void submit(StoredJob job, int firstTaskPoints, Collection<FileRef> files, Collection<UUID> inputs) {
        Task first = job.nextTask(firstTaskPoints);
        insert(job, files);
        inputs.forEach(input -> jobs.holdInput(job.id(), input));
        queue.add(first, job.ticket());
    }

    /**
     * Stores jobs whose points already exist, with the file that they were read from. A log may hold thousands, so
     * they go in batches.
     *
     * @param tables what each of the jobs was made from
     */
    @Transactional
    public void storeFinished(List<StoredJob> finished, List<ImportedJob> tables, FileRef original) {
        PointBatch batch = new PointBatch();
        for (int i = 0; i < finished.size(); i++) {
            StoredJob job = finished.get(i);
            List<Evaluation> evaluations = tables.get(i).points();
            String failure = tables.get(i).failure();
            job.start(job.modelVersion());
            job.count(evaluations);
            job.end(failure == null ? JobState.SUCCEEDED : JobState.FAILED, failure);
            entities.persist(job);
            batch.add(job.id(), evaluations);
            if (batch.isFull() || i == finished.size() - 1) {
                jobs.flush();
                entities.clear();
                points.add(batch);
                batch = new PointBatch();
            }
        }
        jobs.holdFile(finished.stream().map(StoredJob::id).toArray(UUID[]::new), original.id());
    }

    public Optional<StoredJob> find(UUID id) {
        return Optional.ofNullable(entities.find(StoredJob.class, id));
    }

    /** The jobs that the request with this key made, in order. */
    public Optional<Keyed<List<StoredJob>>> madeWith(String owner, String idempotencyKey) {
        List<StoredJob> made = jobs.madeWith(owner, idempotencyKey);
        return made.stream().findFirst().map(first -> new Keyed<>(made, requireNonNull(first.requestDigest())));
    }

    /** The job, locked until the caller's transaction ends. This lock is always taken before any on its tasks. */
    @Transactional(propagation = Propagation.MANDATORY)
    public Optional<StoredJob> lock(UUID id) {
        return Optional.ofNullable(entities.find(StoredJob.class, id, LockModeType.PESSIMISTIC_WRITE));
    }

    /** Takes the job's turn until the caller's transaction ends, unless another has it. It never waits. */
    @Transactional(propagation = Propagation.MANDATORY)
    public boolean tryTurn(UUID id) {
        return jobs.tryAdvisoryLock(id.getLeastSignificantBits());
    }

    /**
     * Adds points to a locked job, and ends it if they are its last.
     *
     * @param artifacts content by name, for each point's index
     */
    @Transactional(propagation = Propagation.MANDATORY)
    public void record(StoredJob job, PointBatch batch, Map<Integer, Map<String, byte[]>> artifacts) {
        points.add(job.id(), batch, artifacts);
        List<Evaluation> evaluations = batch.evaluations();
        job.count(evaluations);

        counters.add(Counters.Name.POINTS, evaluations.size());
        counters.add(
                Counters.Name.FAILED_POINTS,
                evaluations.stream()
                        .filter(evaluation -> evaluation.point().error() != null)
                        .count());
        if (job.done() >= job.total()) {
            boolean anyRan = job.total() == 0
                    || evaluations.stream()
                            .anyMatch(evaluation -> evaluation.point().error() == null);
            Optional<String> failure = anyRan ? Optional.empty() : points.errorIfNoneRan(job.id());
            job.end(failure.isPresent() ? JobState.FAILED : JobState.SUCCEEDED, failure.orElse(null));
        }
        changed(job);
    }

    /** Drops a locked job's points and tasks, for it to run again from its first point. */
    @Transactional(propagation = Propagation.MANDATORY)
    public void reset(StoredJob job) {
        queue.removeAll(job.id());
        points.removeAll(job.id());
        job.forgetPoints();
    }

    /** Ends a locked job early. It keeps the points that it has. */
    @Transactional(propagation = Propagation.MANDATORY)
    public void abort(StoredJob job, JobState state, @Nullable String why) {
        job.end(state, why);

        queue.removeAll(job.id());
        changed(job);
    }

    /** Cancels the job unless it has already ended, and gives it as it now is. */
    @Transactional
    public Optional<StoredJob> cancel(UUID id) {
        Optional<StoredJob> job = lock(id);
        job.filter(found -> !found.state().ended()).ifPresent(found -> abort(found, JobState.CANCELLED, null));
        return job;
    }

    /** @throws DataIntegrityViolationException if another job or a baseline needs it */
    @Transactional
    public void delete(UUID id) {
        lock(id).ifPresent(job -> {
            jobs.delete(job);
            changed(job);
        });
    }

    /** Wakes whoever waits on this job, once the caller's transaction commits. */
    public void changed(StoredJob job) {
        signals.send(Signals.Channel.JOB_CHANGED, job.id().toString());
    }

    /** Those of the jobs that are queued or running. */
    public Set<UUID> activeAmong(Collection<UUID> ids) {
        return ids.isEmpty() ? Set.of() : jobs.activeAmong(ids);
    }

    public List<FileRef> filesOf(UUID job) {
        return jobs.filesOf(job).stream().map(FileRef::new).toList();
    }

    /** Some of the baselines and jobs that need this one. */
    public List<String> dependantsOf(UUID job) {
        return jobs.dependantsOf(job);
    }

    private void insert(StoredJob job, Collection<FileRef> files) {
        entities.persist(job);
        jobs.flush();
        files.forEach(file -> jobs.holdFile(new UUID[] {job.id()}, file.id()));
    }
}
