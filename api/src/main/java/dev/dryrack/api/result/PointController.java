package dev.dryrack.api.result;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.dryrack.api.access.Caller;
import dev.dryrack.api.http.Refusal;
import dev.dryrack.api.job.JobLookup;
import dev.dryrack.api.job.JobWatcher;
import dev.dryrack.db.job.ArtifactRepository;
import dev.dryrack.db.job.ExplainedPoint;
import dev.dryrack.db.job.JobPlans;
import dev.dryrack.db.job.PointStore;
import dev.dryrack.db.job.StoredArtifact;
import dev.dryrack.db.job.StoredJob;
import dev.dryrack.db.queue.Task;
import dev.dryrack.db.queue.TaskQueue;
import dev.dryrack.db.queue.Ticket;
import dev.dryrack.db.queue.WorkerRegistry;
import dev.dryrack.job.JobPlan;
import dev.dryrack.job.Origin;
import dev.dryrack.job.SweptPaths;
import dev.dryrack.kind.Capability;
import dev.dryrack.machine.Machine;
import dev.dryrack.registry.Kinds;
import dev.dryrack.schema.Names;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.http.ContentDisposition;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.context.request.async.DeferredResult;

@RestController
@RequestMapping("/api/v1/jobs/{id}/points/{index}")
@Tag(name = "Results")
class PointController {
    private static final Duration RENDER_PATIENCE = Duration.ofSeconds(100);
    private static final String REMADE_BY = "Dryrack-Remade-By-Model";

    private final JobLookup lookup;
    private final JobPlans plans;
    private final PointStore points;
    private final ArtifactRepository artifacts;
    private final TaskQueue queue;
    private final WorkerRegistry workers;
    private final JobWatcher watcher;

    PointController(
            JobLookup lookup,
            JobPlans plans,
            PointStore points,
            ArtifactRepository artifacts,
            TaskQueue queue,
            WorkerRegistry workers,
            JobWatcher watcher) {
        this.lookup = lookup;
        this.plans = plans;
        this.points = points;
        this.artifacts = artifacts;
        this.queue = queue;
        this.workers = workers;
        this.watcher = watcher;
    }

    @GetMapping
    @Operation(summary = "Get a point with its inputs and its explanation")
    PointDetail getPoint(@PathVariable String id, @PathVariable int index, Caller caller) {
        StoredJob job = lookup.require(id, caller);
        ExplainedPoint point = point(job, index);
        if (job.source() == Origin.IMPORTED) {
            return PointDetail.of(
                    point,
                    job.source(),
                    SweptPaths.spec(job.request().spec(), point.point().params()),
                    null,
                    null);
        }
        JobPlan plan = plans.of(job);
        return PointDetail.of(
                point,
                job.source(),
                plan.resolvedSpec(index),
                plan.resolvedMachine(index).map(Machine::toJson).orElse(null),
                artifactsNote(job, point));
    }

    private @Nullable String artifactsNote(StoredJob job, ExplainedPoint point) {
        if (job.modelVersion().equals(Kinds.MODEL_VERSION)) {
            return null;
        }
        List<String> remade = new ArrayList<>(point.explanation().artifacts());
        remade.removeAll(artifacts.originals(job.id(), point.point().index()));
        return remade.isEmpty()
                ? null
                : "Model version %s gave this point's numbers, and a later one makes %s, so the two may differ."
                        .formatted(job.modelVersion(), String.join(", ", remade));
    }

    @GetMapping("/artifacts/{name}")
    @Operation(
            summary = "Get one of a point's artifacts",
            description = "Traces, and the pictures of large sweeps, are made by a worker on the first request."
                    + " If a later model version than the job's had to make one, the header " + REMADE_BY
                    + " gives that version.")
    DeferredResult<ResponseEntity<byte[]>> getArtifact(
            @PathVariable String id, @PathVariable int index, @PathVariable String name, Caller caller) {
        StoredJob job = lookup.require(id, caller);
        List<String> names = point(job, index).explanation().artifacts();
        if (!names.contains(name)) {
            throw new Refusal(HttpStatus.NOT_FOUND, Names.unknown("artifact", name, names));
        }
        var key = new StoredArtifact.Key(job.id(), index, name);
        if (!artifacts.existsById(key)) {
            if (workers.capacity().workers() == 0) {
                throw notYet("this artifact is made on demand, and no worker is running");
            }
            queue.add(
                    new Task.Render(job.id(), index, name, false),
                    new Ticket(caller.owner(), 0, Capability.SIMULATION));
        }
        return watcher.answerWhen(
                job.id(), RENDER_PATIENCE, () -> artifacts.findById(key).map(found -> answer(key, found)), () -> {
                    throw notYet("this artifact is still being made");
                });
    }

    private ResponseEntity<byte[]> answer(StoredArtifact.Key key, StoredArtifact artifact) {
        byte[] content = artifact.content();
        if (content == null) {
            // So that the next request tries again, perhaps on a larger worker.
            artifacts.deleteById(key);
            throw new Refusal(HttpStatus.CONFLICT, "this artifact could not be made: " + artifact.error());
        }
        ResponseEntity.BodyBuilder answer = ResponseEntity.ok();
        String name = key.name();
        if (artifact.remadeBy() != null) {
            answer.header(REMADE_BY, artifact.remadeBy());
            // A file that is saved keeps its name, and loses its headers.
            name = "remade-by-model-" + artifact.remadeBy() + "-" + name;
        }
        return answer.contentType(mediaType(key.name()))
                .header(
                        HttpHeaders.CONTENT_DISPOSITION,
                        ContentDisposition.inline()
                                .filename(name, UTF_8)
                                .build()
                                .toString())
                .body(content);
    }

    /** From a short list, since part of a name is the user's and a browser must never take an artifact for a page. */
    private static MediaType mediaType(String name) {
        return switch (name.substring(name.lastIndexOf('.') + 1)) {
            case "json" -> MediaType.APPLICATION_JSON;
            case "png" -> MediaType.IMAGE_PNG;
            case "cl", "txt" -> new MediaType(MediaType.TEXT_PLAIN, UTF_8);
            default -> MediaType.APPLICATION_OCTET_STREAM;
        };
    }

    private ExplainedPoint point(StoredJob job, int index) {
        return points.find(job.id(), index)
                .orElseThrow(() -> Refusal.notFound("finished point", Integer.toString(index)));
    }

    private static Refusal notYet(String why) {
        return new Refusal(HttpStatus.SERVICE_UNAVAILABLE, why, Duration.ofSeconds(10));
    }
}
