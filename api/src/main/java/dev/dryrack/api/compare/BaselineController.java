package dev.dryrack.api.compare;

import static java.util.Objects.requireNonNullElse;

import dev.dryrack.api.access.Caller;
import dev.dryrack.api.http.Body;
import dev.dryrack.api.http.Queries;
import dev.dryrack.api.http.Refusal;
import dev.dryrack.api.job.JobLookup;
import dev.dryrack.db.baseline.BaselineRepository;
import dev.dryrack.db.job.StoredJob;
import dev.dryrack.schema.Binder;
import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.schema.Names;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.JsonNode;

@RestController
@RequestMapping("/api/v1/baselines")
@Tag(name = "Comparing")
class BaselineController {
    private final BaselineRepository baselines;
    private final JobLookup lookup;

    BaselineController(BaselineRepository baselines, JobLookup lookup) {
        this.baselines = baselines;
        this.lookup = lookup;
    }

    @PutMapping("/{name}")
    @Operation(
            summary = "Name a job, or move the name to another",
            description = "The job cannot be deleted or pruned while it has the name.")
    Baseline putBaseline(
            @Parameter(example = "main") @PathVariable String name,
            @Body(type = Baseline.Request.class, example = "{\"job\": \"latest\"}") JsonNode body,
            Caller caller) {
        if (!baselines.existsById(name)) {
            Names.requireName("/name", name, 100);
        }
        if (name.contains(",")) {
            throw new InvalidInputException(
                    "/name", "expected a name without a comma, which separates the jobs of a comparison");
        }
        String id = Binder.read(Baseline.Request.class, body, "").job();
        StoredJob job = lookup.find(id, caller)
                .orElseThrow(() -> new InvalidInputException("/job", "there is no job " + Names.quote(id)));
        baselines.findById(name).ifPresent(existing -> caller.requireOwns("baseline", existing.owner()));
        baselines.put(name, caller.owner(), job.id());
        return getBaseline(name);
    }

    @GetMapping
    @Operation(summary = "List baselines, by name")
    Baseline.Page listBaselines(
            @RequestParam @Nullable String owner,
            @RequestParam @Nullable String cursor,
            @RequestParam(defaultValue = Queries.DEFAULT_LIMIT) int limit) {
        List<Baseline> found =
                baselines
                        .page(requireNonNullElse(cursor, ""), requireNonNullElse(owner, ""), Queries.limit(limit) + 1)
                        .stream()
                        .map(Baseline::of)
                        .toList();
        return found.size() > limit
                ? new Baseline.Page(
                        found.subList(0, limit), found.get(limit - 1).name())
                : new Baseline.Page(found, null);
    }

    @GetMapping("/{name}")
    @Operation(summary = "Get a baseline")
    Baseline getBaseline(@PathVariable String name) {
        return baselines.findById(name).map(Baseline::of).orElseThrow(() -> Refusal.notFound("baseline", name));
    }

    @DeleteMapping("/{name}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    @Operation(summary = "Delete a baseline", description = "Its job stays.")
    void deleteBaseline(@PathVariable String name, Caller caller) {
        caller.requireOwns("baseline", getBaseline(name).owner());
        baselines.deleteById(name);
    }
}
