package dev.dryrack.api.job;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.dryrack.api.access.AccessControl;
import dev.dryrack.api.access.Caller;
import dev.dryrack.api.http.Body;
import dev.dryrack.api.http.IdempotencyKey;
import dev.dryrack.api.http.Queries;
import dev.dryrack.api.http.Refusal;
import dev.dryrack.db.job.JobFilter;
import dev.dryrack.db.job.JobListing;
import dev.dryrack.db.job.JobState;
import dev.dryrack.db.job.JobStore;
import dev.dryrack.db.job.StoredJob;
import dev.dryrack.job.Origin;
import io.swagger.v3.oas.annotations.Hidden;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.http.HttpServletRequest;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicReference;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DataIntegrityViolationException;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.context.request.async.DeferredResult;
import org.springframework.web.servlet.mvc.method.annotation.SseEmitter;
import tools.jackson.databind.JsonNode;

@RestController
@RequestMapping("/api/v1/jobs")
@Tag(name = "Jobs")
class JobController {
    private static final Pattern WAIT = Pattern.compile("(?i)(?:^|[,;\\s])wait\\s*=\\s*\"?(\\d{1,9})");
    private static final int MAX_WAIT_SECONDS = 600;

    private final Admission admission;
    private final Submission submission;
    private final JobStore jobs;
    private final JobListing listing;
    private final JobLookup lookup;
    private final JobWatcher watcher;
    private final AccessControl access;

    JobController(
            Admission admission,
            Submission submission,
            JobStore jobs,
            JobListing listing,
            JobLookup lookup,
            JobWatcher watcher,
            AccessControl access) {
        this.admission = admission;
        this.submission = submission;
        this.jobs = jobs;
        this.listing = listing;
        this.lookup = lookup;
        this.watcher = watcher;
        this.access = access;
    }

    @PostMapping
    @Operation(summary = "Submit a job")
    @ApiResponse(responseCode = "202", description = "Accepted", useReturnTypeSchema = true)
    @ApiResponse(responseCode = "200", description = "It ended within the wait", useReturnTypeSchema = true)
    DeferredResult<ResponseEntity<Job>> submitJob(
            @Body(schema = "JobRequest") JsonNode body,
            Caller caller,
            @Parameter(description = "wait=SECONDS waits for the job to end.")
                    @RequestHeader(name = "Prefer", required = false)
                    @Nullable
                    String prefer,
            @Parameter(description = "A repeat gives the first job again.")
                    @RequestHeader(name = IdempotencyKey.HEADER, required = false)
                    @Nullable
                    String key) {
        StoredJob job = submission.submit(body, caller, key);
        Matcher wait = WAIT.matcher(requireNonNullElse(prefer, ""));
        int seconds = wait.find() ? Math.min(MAX_WAIT_SECONDS, Integer.parseInt(wait.group(1))) : 0;
        if (seconds == 0) {
            DeferredResult<ResponseEntity<Job>> now = new DeferredResult<>();
            now.setResult(answer(HttpStatus.ACCEPTED, job));
            return now;
        }
        AtomicReference<StoredJob> latest = new AtomicReference<>(job);
        return watcher.answerWhen(
                job.id(),
                Duration.ofSeconds(seconds),
                () -> {
                    StoredJob current = lookup.require(job.id().toString(), caller);
                    latest.set(current);
                    return current.state().ended() ? Optional.of(answer(HttpStatus.OK, current)) : Optional.empty();
                },
                () -> answer(HttpStatus.ACCEPTED, requireNonNull(latest.get())));
    }

    /** The same route for a client that will not wait, which saves the second dispatch that a deferred answer takes. */
    @PostMapping(headers = "!Prefer")
    @Hidden
    ResponseEntity<Job> submitWithoutWaiting(
            @Body JsonNode body,
            Caller caller,
            @RequestHeader(name = IdempotencyKey.HEADER, required = false) @Nullable String key) {
        return answer(HttpStatus.ACCEPTED, submission.submit(body, caller, key));
    }

    @PostMapping("/preview")
    @Operation(summary = "Validate a request and count its points, storing nothing")
    Preview previewJob(@Body(schema = "JobRequest") JsonNode body, Caller caller) {
        return admission.preview(body, caller);
    }

    @GetMapping
    @Operation(summary = "List jobs, newest first")
    JobList listJobs(
            @Parameter(description = "queued, running, succeeded, failed or cancelled.") @RequestParam @Nullable
                    String state,
            @RequestParam @Nullable String kind,
            @Parameter(description = "simulated, measured or imported.") @RequestParam @Nullable String source,
            @Parameter(description = "NAME or NAME@VERSION.") @RequestParam @Nullable String machine,
            @RequestParam @Nullable String owner,
            @Parameter(description = "KEY:VALUE. Repeat it to ask for several.") @RequestParam @Nullable
                    List<String> label,
            @Parameter(description = "Words in the name, description, kind, machines, labels or id, in any order.")
                    @RequestParam
                    @Nullable
                    String q,
            @RequestParam @Nullable String cursor,
            @RequestParam(defaultValue = Queries.DEFAULT_LIMIT) int limit,
            HttpServletRequest request) {
        JobFilter filter = new JobFilter(
                Queries.choice("state", state, JobState.class),
                Queries.text(kind),
                Queries.choice("source", source, Origin.class),
                Queries.text(machine),
                Queries.text(owner),
                Labels.requireValid(Queries.all(request, "label")),
                Queries.text(q));
        JobListing.Page page = listing.list(filter, Queries.cursor(cursor, Long.MAX_VALUE), Queries.limit(limit));
        return new JobList(
                page.jobs().stream().map(Job::of).toList(),
                page.next() == null ? null : page.next().toString());
    }

    @GetMapping("/{id}")
    @Operation(summary = "Get a job")
    Job getJob(@PathVariable String id, Caller caller) {
        return Job.of(lookup.require(id, caller));
    }

    @GetMapping(path = "/{id}/events", produces = MediaType.TEXT_EVENT_STREAM_VALUE)
    @Operation(
            summary = "Follow a job",
            description =
                    "Server-sent `progress` events of `{state, progress}`, until the job ends or the token is revoked.")
    SseEmitter followJob(@PathVariable String id, Caller caller, HttpServletRequest request) {
        return ProgressStream.open(lookup.require(id, caller).id(), jobs, watcher, access.admissionOf(request));
    }

    @PostMapping("/{id}/cancel")
    @Operation(
            summary = "Cancel a job",
            description = "It keeps the points that were finished. A job that has ended stays as it is.")
    Job cancelJob(@PathVariable String id, Caller caller) {
        return Job.of(jobs.cancel(owned(id, caller)).orElseThrow(() -> Refusal.notFound("job", id)));
    }

    @DeleteMapping("/{id}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    @Operation(summary = "Delete a job and its points", description = "409 while another job or a baseline needs it.")
    void deleteJob(@PathVariable String id, Caller caller) {
        UUID job = owned(id, caller);
        try {
            jobs.delete(job);
        } catch (DataIntegrityViolationException needed) {
            String dependants = String.join(", ", jobs.dependantsOf(job));
            throw new Refusal(HttpStatus.CONFLICT, "this job is needed by " + dependants + "; delete that first");
        }
    }

    private UUID owned(String id, Caller caller) {
        StoredJob job = lookup.require(id, caller);
        caller.requireOwns("job", job.owner());
        return job.id();
    }

    private static ResponseEntity<Job> answer(HttpStatus status, StoredJob job) {
        return ResponseEntity.status(status)
                .location(URI.create("/api/v1/jobs/" + job.id()))
                .body(Job.of(job));
    }
}
