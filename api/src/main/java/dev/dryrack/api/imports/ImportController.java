package dev.dryrack.api.imports;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.dryrack.analysis.evidence.Evidence;
import dev.dryrack.analysis.logs.Answers;
import dev.dryrack.analysis.logs.Dates;
import dev.dryrack.analysis.logs.Hints;
import dev.dryrack.analysis.logs.ImportedJob;
import dev.dryrack.analysis.logs.LogImport;
import dev.dryrack.api.access.Caller;
import dev.dryrack.api.http.Body;
import dev.dryrack.api.http.IdempotencyKey;
import dev.dryrack.api.http.Queries;
import dev.dryrack.api.http.Refusal;
import dev.dryrack.api.job.Job;
import dev.dryrack.api.job.JobLookup;
import dev.dryrack.api.job.Labels;
import dev.dryrack.db.file.Digests;
import dev.dryrack.db.file.FileStore;
import dev.dryrack.db.job.JobStore;
import dev.dryrack.db.job.StoredJob;
import dev.dryrack.job.JobRequest;
import dev.dryrack.job.Origin;
import dev.dryrack.registry.Kinds;
import dev.dryrack.schema.Json;
import dev.dryrack.schema.Names;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.http.HttpServletRequest;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.transaction.support.TransactionTemplate;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1")
@Tag(name = "Measurements")
class ImportController {
    private static final String EXAMPLE = """
            # OSU MPI Latency Test
            # Size          Latency (us)
            8                       1.25
            65536                   9.50
            """;
    private static final int MAX_NAME = 200;
    private static final String ANSWER =
            "LINE:PARAMETER:VALUE, such as 12:nodes:4, for one table. Repeat it for several.";

    private final Kinds kinds;
    private final FileStore files;
    private final JobStore jobs;
    private final JobLookup lookup;
    private final TransactionTemplate transaction;

    ImportController(Kinds kinds, FileStore files, JobStore jobs, JobLookup lookup, TransactionTemplate transaction) {
        this.kinds = kinds;
        this.files = files;
        this.jobs = jobs;
        this.lookup = lookup;
        this.transaction = transaction;
    }

    @PostMapping("/imports")
    @ResponseStatus(HttpStatus.CREATED)
    @Operation(
            summary = "Import a tool's output, unedited",
            description =
                    "OSU, Intel MPI Benchmarks, nccl-tests, rccl-tests, perftest, p2pBandwidthLatencyTest, nvbandwidth or clpeak.")
    Imported importLog(
            @Body(example = EXAMPLE) String log,
            @Parameter(description = "How many nodes the collectives ran on.") @RequestParam @Nullable Integer nodes,
            @RequestParam @Nullable Integer ranksPerNode,
            @Parameter(description = "For a table that does not name its collective.") @RequestParam @Nullable
                    String operation,
            @Parameter(description = "The algorithm that the run forced, where its log does not show that.")
                    @RequestParam
                    @Nullable
                    String algorithm,
            @Parameter(
                            description =
                                    "When it was measured, such as 2026-03-01T22:15:00Z. By default the log's own time.")
                    @RequestParam
                    @Nullable
                    String measuredAt,
            @Parameter(description = ANSWER) @RequestParam @Nullable List<String> answer,
            @Parameter(
                            description =
                                    "The file's name, which goes before each job's. A date in it serves where the log has none.")
                    @RequestParam
                    @Nullable
                    String file,
            @Parameter(description = "When the file was last written, for where nothing else gives a time.")
                    @RequestParam
                    @Nullable
                    String fileTime,
            @RequestParam @Nullable String name,
            @Parameter(description = "KEY:VALUE. Repeat it for several.") @RequestParam @Nullable List<String> label,
            @Parameter(description = "A repeat gives the first import's jobs again.")
                    @RequestHeader(name = IdempotencyKey.HEADER, required = false)
                    @Nullable
                    String idempotencyKey,
            HttpServletRequest request,
            Caller caller) {
        Names.requirePlainText("/name", requireNonNullElse(name, ""), MAX_NAME);
        Map<String, String> labels = Labels.parse(Queries.all(request, "label"));
        Optional<Instant> told =
                Optional.ofNullable(Queries.text(measuredAt)).map(time -> Dates.parse("/measuredAt", time));
        Optional<Instant> written =
                Optional.ofNullable(Queries.text(fileTime)).map(time -> Dates.parse("/fileTime", time));
        Optional<Instant> ofFile =
                Optional.ofNullable(file).flatMap(Dates::inFileName).or(() -> written);
        Hints hints = new Hints(nodes, ranksPerNode, Queries.text(operation), Queries.text(algorithm));
        LogImport found = LogImport.read(log, new Answers(hints, Queries.all(request, "answer")), kinds);
        List<StoredJob> stored = new ArrayList<>();
        for (ImportedJob job : found.jobs()) {
            String title = nameOf(job, Queries.text(name), found.jobs().size());
            JobRequest asked = job.request(inFile(Queries.text(file), title), labels);
            StoredJob row = new StoredJob(caller.owner(), asked, Origin.IMPORTED, job.size(), Map.of());
            Map<String, String> details = job.provenance();
            told.ifPresent(time -> details.put(Evidence.MEASURED_AT, time.toString()));
            ofFile.ifPresent(time -> details.putIfAbsent(Evidence.MEASURED_AT, time.toString()));
            job.warnings().ifPresent(warnings -> details.put(Evidence.WARNINGS, warnings));
            row.addDetails(details);
            stored.add(row);
        }
        List<StoredJob> made = idempotencyKey == null
                ? store(stored, found)
                : storeOnce(stored, found, idempotencyKey, request, caller);
        return new Imported(made.stream().map(Job::of).toList(), found.warnings());
    }

    private List<StoredJob> storeOnce(
            List<StoredJob> rows, LogImport log, String idempotencyKey, HttpServletRequest request, Caller caller) {
        // The key is in the digest, since that is what tells this import's jobs from those of another of the same log.
        var key = IdempotencyKey.of(
                idempotencyKey,
                Json.object()
                        .put("key", idempotencyKey)
                        .put("log", Digests.sha256(log.text().getBytes(UTF_8)))
                        .set("query", Json.tree(request.getParameterMap())));
        rows.forEach(row -> row.setIdempotency(null, key.digest()));
        rows.get(0).setIdempotency(key.value(), key.digest());
        return key.once(() -> jobs.madeWith(caller.owner(), key.value()), () -> store(rows, log));
    }

    private List<StoredJob> store(List<StoredJob> rows, LogImport log) {
        transaction.executeWithoutResult(status ->
                jobs.storeFinished(rows, log.jobs(), files.save(log.text().getBytes(UTF_8))));
        return rows;
    }

    @PostMapping("/imports/questions")
    @Operation(summary = "List what a log does not say, table by table, storing nothing")
    Questions askAboutLog(
            @Body(example = EXAMPLE) String log,
            @Parameter(description = ANSWER) @RequestParam @Nullable List<String> answer,
            HttpServletRequest request) {
        return new Questions(LogImport.questions(log, new Answers(Hints.NONE, Queries.all(request, "answer"))));
    }

    @GetMapping(path = "/jobs/{id}/log", produces = "text/plain;charset=UTF-8")
    @Operation(summary = "Get the text that a job was imported from")
    byte[] getLog(@PathVariable String id, Caller caller) {
        StoredJob job = lookup.require(id, caller);
        return jobs.filesOf(job.id()).stream()
                .filter(file -> job.source() == Origin.IMPORTED)
                .findFirst()
                .flatMap(files::read)
                .orElseThrow(() -> new Refusal(HttpStatus.NOT_FOUND, "this job was not imported, so it has no log"));
    }

    /** A long path keeps its end, which tells the files of a folder apart. */
    private static String inFile(@Nullable String file, String title) {
        int room = MAX_NAME - title.length() - ": ".length();
        if (file == null || room <= 0) {
            return title;
        }
        int over = Math.max(0, file.length() - room);
        return file.substring(over > 0 && Character.isLowSurrogate(file.charAt(over)) ? over + 1 : over) + ": " + title;
    }

    private static String nameOf(ImportedJob job, @Nullable String given, int jobsInLog) {
        if (given == null) {
            return job.title();
        }
        String qualified = given + ": " + job.title();
        return jobsInLog > 1 && qualified.length() <= MAX_NAME ? qualified : given;
    }
}
