package dev.dryrack.cli;

import dev.dryrack.cli.failure.CommandFailure;
import dev.dryrack.job.AnalysisPlan;
import dev.dryrack.job.JobPlan;
import dev.dryrack.job.JobRequest;
import dev.dryrack.job.SimulatedPlan;
import dev.dryrack.job.WorkLimits;
import dev.dryrack.kind.InputFiles;
import dev.dryrack.machine.Catalogue;
import dev.dryrack.machine.Machine;
import dev.dryrack.machine.MachineLibrary;
import dev.dryrack.registry.Kinds;
import dev.dryrack.schema.FileRef;
import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.schema.Json;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Plans jobs with no server. It holds their machines and files in memory, in front of the catalogue. */
final class LocalStore implements JobFile.Store, MachineLibrary, InputFiles {
    private final Kinds kinds = Kinds.standard();
    private final Catalogue catalogue = kinds.catalogue();
    private final Map<String, Machine> machines = new HashMap<>();
    private final Map<String, byte[]> files = new HashMap<>();

    SimulatedPlan simulation(Path jobFile) {
        SimulatedPlan plan = plan(JobFile.load(jobFile, this)).simulated();
        plan.assess(WorkLimits.DEFAULT, this);
        return plan;
    }

    /**
     * @param machine as {@link #machine} gives it, or null for the one that the logs show
     * @param overrides the text of {@code --overrides}
     */
    AnalysisPlan<?> analysis(String kind, @Nullable String machine, String overrides, ObjectNode spec) {
        ObjectNode request =
                Json.object().put("kind", kind).put("machine", machine).set("spec", spec);
        try {
            request.set("overrides", Json.parse(overrides));
        } catch (InvalidInputException e) {
            throw new CommandFailure("--overrides: " + e.getMessage(), e);
        }
        var plan = (AnalysisPlan<?>) plan(request);
        plan.assess();
        return plan;
    }

    /** What a request is to call a machine that was given by its name or its file. */
    String machine(String nameOrFile) {
        return nameOrFile.toLowerCase(Locale.ROOT).endsWith(".json")
                ? JobFile.withJson(Path.of(nameOrFile), this::saveMachine)
                : nameOrFile;
    }

    private JobPlan plan(JsonNode request) {
        return JobPlan.of(JobRequest.fromJson(request), kinds, this, WorkLimits.DEFAULT.points());
    }

    @Override
    public String saveMachine(JsonNode description) {
        Machine defined = catalogue.define(description, this);
        int version = Optional.ofNullable(machines.get(defined.name()))
                        .map(Machine::version)
                        .orElse(0)
                + 1;
        Machine machine = defined.named(defined.name(), version, defined.description());
        machines.put(machine.name(), machine);
        machines.put(machine.reference(), machine);
        return machine.reference();
    }

    @Override
    public String saveFile(String path, byte[] content) {
        files.put(path, content);
        return path;
    }

    @Override
    public Optional<Machine> find(String reference) {
        return Optional.ofNullable(machines.get(reference)).or(() -> catalogue.find(reference));
    }

    /** A machine's file keeps working when a later catalogue takes its name. */
    @Override
    public boolean letsUserHave(String name) {
        return catalogue.names().contains(name);
    }

    @Override
    public List<String> names() {
        return catalogue.names();
    }

    @Override
    public Optional<byte[]> read(FileRef file) {
        return Optional.ofNullable(files.get(file.id()));
    }
}
