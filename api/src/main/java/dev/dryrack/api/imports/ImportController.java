package dev.dryrack.api.imports;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.dryrack.analysis.evidence.Evidence;
import dev.dryrack.analysis.logs.Dates;
import dev.dryrack.analysis.logs.Hints;
import dev.dryrack.analysis.logs.ImportedJob;
import dev.dryrack.analysis.logs.LogImport;
import dev.dryrack.api.access.Caller;
import dev.dryrack.api.http.Body;
import dev.dryrack.api.http.Queries;
import dev.dryrack.api.http.Refusal;
import dev.dryrack.api.job.Job;
import dev.dryrack.api.job.JobLookup;
import dev.dryrack.api.job.Labels;
import dev.dryrack.db.file.FileStore;
import dev.dryrack.db.job.JobStore;
import dev.dryrack.db.job.StoredJob;
import dev.dryrack.job.JobRequest;
import dev.dryrack.job.Origin;
import dev.dryrack.registry.Kinds;
import dev.dryrack.schema.Names;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.http.HttpServletRequest;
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
            @RequestParam @Nullable String name,
            @Parameter(description = "KEY:VALUE. Repeat it for several.") @RequestParam @Nullable List<String> label,
            HttpServletRequest request,
            Caller caller) {
        Names.requirePlainText("/name", requireNonNullElse(name, ""), MAX_NAME);
        Map<String, String> labels = Labels.parse(Queries.all(request, "label"));
        Map<String, String> told = Optional.ofNullable(Queries.text(measuredAt))
                .map(time -> Map.of(
                        Evidence.MEASURED_AT, Dates.parse("/measuredAt", time).toString()))
                .orElse(Map.of());
        LogImport found = LogImport.read(
                log, new Hints(nodes, ranksPerNode, Queries.text(operation), Queries.text(algorithm)), kinds);
        List<StoredJob> stored = new ArrayList<>();
        for (ImportedJob job : found.jobs()) {
            JobRequest asked =
                    job.request(nameOf(job, Queries.text(name), found.jobs().size()), labels);
            StoredJob row = new StoredJob(caller.owner(), asked, Origin.IMPORTED, job.size(), Map.of());
            row.addDetails(job.provenance());
            row.addDetails(told);
            stored.add(row);
        }
        transaction.executeWithoutResult(status ->
                jobs.storeFinished(stored, found.jobs(), files.save(found.text().getBytes(UTF_8))));
        return new Imported(stored.stream().map(Job::of).toList(), found.warnings());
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

    private static String nameOf(ImportedJob job, @Nullable String given, int jobsInLog) {
        if (given == null) {
            return job.title();
        }
        String qualified = given + ": " + job.title();
        return jobsInLog > 1 && qualified.length() <= MAX_NAME ? qualified : given;
    }
}
