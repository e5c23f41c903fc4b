package dev.dryrack.api.machine;

import dev.dryrack.api.access.Caller;
import dev.dryrack.api.http.Body;
import dev.dryrack.api.http.IdempotencyKey;
import dev.dryrack.api.http.Queries;
import dev.dryrack.api.http.Refusal;
import dev.dryrack.db.machine.MachineStore;
import dev.dryrack.db.machine.MachineSummary;
import dev.dryrack.machine.Catalogue;
import dev.dryrack.machine.Machine;
import dev.dryrack.registry.Kinds;
import dev.dryrack.schema.Schemas;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.net.URI;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.transaction.support.TransactionTemplate;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.util.UriComponentsBuilder;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

@RestController
@RequestMapping("/api/v1/machines")
@Tag(name = "Machines")
class MachineController {
    private static final String SCHEMA = Schemas.PREFIX + "Machine";
    private static final String EXAMPLE = """
            {"name": "my-cluster", "base": "ideal-cluster",
             "overrides": {"network": {"link": {"bandwidth": "400 Gb/s"}}}}""";

    private final Catalogue catalogue;
    private final MachineStore machines;
    private final TransactionTemplate transaction;

    MachineController(Kinds kinds, MachineStore machines, TransactionTemplate transaction) {
        this.catalogue = kinds.catalogue();
        this.machines = machines;
        this.transaction = transaction;
    }

    @GetMapping
    @Operation(summary = "List the catalogue, and then saved machines by name")
    MachineList listMachines(
            @RequestParam @Nullable String owner,
            @Parameter(description = "Whether to list retired machines too.") @RequestParam(defaultValue = "false")
                    boolean retired,
            @RequestParam @Nullable String cursor,
            @RequestParam(defaultValue = Queries.DEFAULT_LIMIT) int limit) {
        List<MachineSummary> found =
                machines.list(Queries.text(cursor), Queries.text(owner), retired, Queries.limit(limit) + 1);
        return found.size() > limit
                ? new MachineList(found.subList(0, limit), found.get(limit - 1).name())
                : new MachineList(found, null);
    }

    @GetMapping("/{name}")
    @Operation(summary = "Get a machine, with the source of each value")
    @ApiResponse(responseCode = "200", description = "OK", content = @Content(schema = @Schema(ref = SCHEMA)))
    Object getMachine(
            @Parameter(description = "NAME or NAME@VERSION.", example = "ideal-cluster") @PathVariable String name) {
        return describe(
                machines.find(name).orElseThrow(() -> new Refusal(HttpStatus.NOT_FOUND, machines.whyNotFound(name))));
    }

    @PostMapping
    @Operation(
            summary = "Save a machine of one's own",
            description = "Saving under the same name again makes its next version.")
    @ApiResponse(responseCode = "201", description = "Saved", content = @Content(schema = @Schema(ref = SCHEMA)))
    ResponseEntity<Object> saveMachine(
            @Body(schema = "MachineRequest", example = EXAMPLE) JsonNode body,
            @Parameter(description = "The version that this must become, or else 409. 1 asks for a name that is free.")
                    @RequestParam
                    @Nullable
                    Integer version,
            @Parameter(description = "A repeat gives the version that the first request saved.")
                    @RequestHeader(name = IdempotencyKey.HEADER, required = false)
                    @Nullable
                    String idempotencyKey,
            Caller caller) {
        Machine machine = catalogue.define(body, machines);
        machines.ownerOf(machine.name()).ifPresent(owner -> caller.requireOwns("machine", owner));
        Supplier<Machine> save = () -> version == null
                ? machines.save(machine, caller.owner())
                : machines.saveAs(version, machine, caller.owner())
                        .orElseThrow(() -> conflict(machine.name(), version));
        Machine saved = idempotencyKey == null
                ? save.get()
                : once(IdempotencyKey.of(idempotencyKey, body), machine.name(), save);
        URI location = UriComponentsBuilder.fromPath("/api/v1/machines")
                .pathSegment(saved.reference())
                .build()
                .encode()
                .toUri();
        return ResponseEntity.created(location).body(describe(saved));
    }

    @PostMapping("/{name}/retire")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    @Operation(
            summary = "Take a saved machine off the lists",
            description = "Its versions stay, and so do the jobs that ran on them.")
    void retireMachine(@PathVariable String name, Caller caller) {
        machines.setRetired(owned(name, caller), true);
    }

    @PostMapping("/{name}/restore")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    @Operation(summary = "List a retired machine again", description = "Saving its next version does so too.")
    void restoreMachine(@PathVariable String name, Caller caller) {
        machines.setRetired(owned(name, caller), false);
    }

    private Machine once(IdempotencyKey key, String name, Supplier<Machine> save) {
        return key.once(
                () -> machines.madeWith(name, key.value()),
                () -> transaction.execute(status -> {
                    Machine saved = save.get();
                    machines.setIdempotency(saved, key.value(), key.digest());
                    return saved;
                }));
    }

    private String owned(String name, Caller caller) {
        caller.requireOwns(
                "machine", machines.ownerOf(name).orElseThrow(() -> Refusal.notFound("saved machine", name)));
        return name;
    }

    private Refusal conflict(String name, int version) {
        String latest = machines.find(name)
                .map(found -> "the latest is " + found.reference())
                .orElse("there is none");
        return new Refusal(
                HttpStatus.CONFLICT, "this cannot be version " + version + " of " + name + ", since " + latest);
    }

    private ObjectNode describe(Machine machine) {
        return machine.toJson().put("owner", machines.ownerOf(machine.name()).orElse(null));
    }
}
