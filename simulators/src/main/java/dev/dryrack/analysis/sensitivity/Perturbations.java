package dev.dryrack.analysis.sensitivity;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.dryrack.kind.Context;
import dev.dryrack.kind.Inquiry;
import dev.dryrack.kind.Outcome;
import dev.dryrack.machine.Calibrated;
import dev.dryrack.machine.Machine;
import dev.dryrack.machine.MachineType;
import dev.dryrack.prediction.Predictor;
import dev.dryrack.schema.Binder;
import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.schema.Json;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import tools.jackson.databind.node.ObjectNode;

/** Simulates one point again and again, with some of its machine's parameters moved. */
final class Perturbations {
    static final double STEP = 1.05;

    /** A change in ln(time) below this is rounding. */
    private static final double NOISE = 1e-9;

    private final Inquiry.Subject subject;
    private final Context context;
    private final ObjectNode hardware;
    private final ObjectNode spec;
    private final double time;

    Perturbations(Inquiry.Subject subject, Context context) {
        this.subject = subject;
        this.context = context;
        hardware = withDefaults(subject.machine(), subject.simulator().machineType());
        Outcome unmoved = outcomeWith(List.of(), subject.spec());
        // A best choice stays the best for a small move, so one search serves them all.
        spec = (ObjectNode) Json.merge(subject.spec(), subject.simulator().choicesIn(unmoved));
        time = unmoved.metric("time");
        if (!(time > 0 && Double.isFinite(time))) {
            throw new InvalidInputException("/spec/point", "this point takes no time, so nothing bears on it");
        }
    }

    private static <H> ObjectNode withDefaults(Machine machine, MachineType<H> type) {
        return Binder.write(type.hardware(), machine.as(type, "/overrides"));
    }

    double time() {
        return time;
    }

    List<Parameter> parameters() {
        return Parameter.allIn(hardware);
    }

    /**
     * Those that may bear on the point. Most of a machine does not, so a whole part is moved at once, and taken apart
     * only if that shows.
     *
     * @param depth how many segments of their pointers the parameters have in common
     */
    List<Parameter> suspects(List<Parameter> part, int depth) {
        if (part.size() <= 2) {
            return part;
        }
        Map<String, List<Parameter>> parts = part.stream()
                .collect(groupingBy(
                        one -> one.pointer().toString().split("/", -1)[depth + 1], LinkedHashMap::new, toList()));
        if (depth > 0 && parts.size() > 1 && isSilent(part, 1) && isSilent(part, -1)) {
            return List.of();
        }
        return parts.values().stream()
                .flatMap(inner -> suspects(inner, depth + 1).stream())
                .toList();
    }

    /** Each moves by a factor of its own, or else a clock and a number of cycles would cancel. */
    private boolean isSilent(List<Parameter> part, int direction) {
        List<Parameter> moved = IntStream.range(0, part.size())
                .mapToObj(i -> part.get(i).times(Math.pow(STEP, direction * (1 + (double) i / part.size()))))
                .toList();
        return logRatio(moved).filter(change -> change == 0).isPresent();
    }

    /** The change in ln(time), or nothing if the machine is then invalid or cannot run the point. */
    Optional<Double> logRatio(List<Parameter> moved) {
        try {
            double change = Math.log(outcomeWith(moved, spec).metric("time") / time);
            return Optional.of(Math.abs(change) < NOISE ? 0 : change).filter(Double::isFinite);
        } catch (InvalidInputException cannotRun) {
            return Optional.empty();
        }
    }

    private Outcome outcomeWith(List<Parameter> moved, ObjectNode workload) {
        Machine machine = subject.machine();
        ObjectNode changed = hardware.deepCopy();
        moved.forEach(parameter -> parameter.putIn(changed));
        if (machine.hardware().has(Calibrated.FIELD)) {
            changed.set(Calibrated.FIELD, machine.hardware().get(Calibrated.FIELD));
        }
        var other = new Machine(machine.name(), machine.version(), machine.type(), "", changed, Map.of());
        return new Predictor(other, subject.simulator().machineType()).predict(subject.simulator(), workload, context);
    }
}
