package dev.dryrack.analysis.check;

import dev.dryrack.analysis.evidence.Evidence;
import dev.dryrack.analysis.evidence.Sign;
import dev.dryrack.cluster.hardware.Nccl;
import dev.dryrack.kind.Context;
import dev.dryrack.kind.Measurements;
import dev.dryrack.kind.Simulator;
import dev.dryrack.machine.Calibrated;
import dev.dryrack.machine.Catalogue;
import dev.dryrack.machine.Machine;
import dev.dryrack.machine.MachineType;
import dev.dryrack.schema.Json;
import dev.dryrack.schema.Names;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** Gives each job of a check its machine: the one that was named, or else the one that its log shows. */
final class MachineModels {
    /**
     * @param model absent if no machine is known for the job
     * @param notes sentences on how it was chosen, or why none was
     */
    record Choice(@Nullable MachineModel model, List<String> notes) {}

    private final Catalogue catalogue;
    private final @Nullable Machine named;
    private final ObjectNode overrides;
    private final @Nullable Double tolerance;
    private final Context context;
    private final Map<List<Object>, Optional<Machine>> recognized = new LinkedHashMap<>();
    private final Map<List<Object>, MachineModel> models = new HashMap<>();
    private final Set<String> used = new LinkedHashSet<>();

    /** @param overrides for a machine that is not named */
    MachineModels(
            Catalogue catalogue,
            @Nullable Machine named,
            ObjectNode overrides,
            @Nullable Double tolerance,
            Context context) {
        this.catalogue = catalogue;
        this.named = named;
        this.overrides = overrides;
        this.tolerance = tolerance;
        this.context = context;
        if (named != null) {
            used.add(named.reference());
        }
    }

    /** Notes a job's hardware, which may then stand for the jobs whose logs name none. */
    void survey(Measurements job, Simulator<?, ?> simulator) {
        recognize(new Evidence(job.details()), simulator.machineType());
    }

    private Optional<Machine> recognize(Evidence evidence, MachineType<?> type) {
        return evidence.device()
                .flatMap(device -> recognized.computeIfAbsent(
                        List.of(type, device, evidence.shows(Sign.EFA)),
                        key -> Recognition.of(evidence, type, catalogue)));
    }

    Choice choose(Measurements job, Simulator<?, ?> simulator) {
        Evidence evidence = new Evidence(job.details());
        MachineType<?> type = simulator.machineType();
        String device = evidence.device().orElse(null);
        List<String> notes = new ArrayList<>();
        Machine machine = named != null
                ? named
                : device != null ? recognize(evidence, type).orElse(null) : ofTheOthers(type);
        if (machine == null) {
            String why = device == null
                    ? "Its log does not name its hardware, so give a machine."
                    : "The catalogue has no machine of type %s with %s. Describe yours, and give it as the machine."
                            .formatted(type.name(), Names.quote(device));
            return new Choice(null, List.of(why));
        }
        if (named == null && device == null) {
            notes.add("Its log does not name its hardware, so it is taken to be the others' " + machine.name() + ".");
        } else if (device != null && Recognition.lacks(machine, device)) {
            notes.add("Its log names %s, which is not what %s has.".formatted(Names.quote(device), machine.name()));
        }
        used.add(machine.reference());
        ObjectNode shown = shownBy(evidence, machine, notes);
        return new Choice(
                models.computeIfAbsent(
                        List.of(machine.reference(), shown),
                        key -> new MachineModel(machine.with(shown).with(overrides), catalogue, tolerance, context)),
                notes);
    }

    private @Nullable Machine ofTheOthers(MachineType<?> type) {
        List<Optional<Machine>> found = recognized.entrySet().stream()
                .filter(entry -> entry.getKey().contains(type))
                .map(Map.Entry::getValue)
                .distinct()
                .toList();
        return found.size() == 1 ? found.get(0).orElse(null) : null;
    }

    /** How the run was set up, where that is no fault. A calibration has taken it in already. */
    private static ObjectNode shownBy(Evidence evidence, Machine machine, List<String> notes) {
        ObjectNode shown = Json.object();
        if (!machine.hardware().has("nccl") || machine.hardware().has(Calibrated.FIELD)) {
            return shown;
        }
        evidence.ncclVersion()
                .filter(Nccl::fillsPorts)
                .filter(any -> machine.hardware().at("/nccl/version").isMissingNode())
                .ifPresent(version -> {
                    String release = version.replaceFirst("(\\d{1,3}\\.\\d{1,3}).*", "$1");
                    shown.putObject("nccl").put("version", release);
                    notes.add("It is simulated with NCCL " + release + ", as its log shows.");
                });
        if (evidence.shows(Sign.ONE_THREAD)) {
            shown.withObjectProperty("nccl").put("oneThread", true);
            notes.add("It is simulated with one thread driving all the GPUs, as its log shows.");
        }
        if (evidence.shows(Sign.EFA) && !evidence.shows(Sign.TCP) && !Recognition.isOnEfa(machine)) {
            shown.putObject("server").put("transport", "efa");
            notes.add("It is simulated over EFA, as its log shows.");
        }
        return shown;
    }

    /** Each {@code NAME@VERSION}. */
    Set<String> used() {
        return used;
    }
}
