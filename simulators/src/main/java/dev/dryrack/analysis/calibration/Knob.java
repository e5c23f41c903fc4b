package dev.dryrack.analysis.calibration;

import static java.util.Objects.requireNonNull;

import dev.dryrack.machine.Machine;
import dev.dryrack.machine.MachineType;
import dev.dryrack.schema.Binder;
import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.schema.Json;
import dev.dryrack.schema.Violation;
import dev.dryrack.units.Digits;
import dev.dryrack.units.Dimension;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonPointer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * A physical value that a fit may move: any rate, time, clock or fraction of a machine. Positions are the log of the
 * factor on the value that it started with.
 *
 * @param dimension null for a plain number
 * @param doubt how far it may be expected to move, as a standard deviation of its position
 */
record Knob(
        String pointer, @Nullable Dimension dimension, JsonNode start, double doubt, double lowest, double highest) {
    private static final List<Dimension> CONTINUOUS = List.of(Dimension.BANDWIDTH, Dimension.TIME, Dimension.FREQUENCY);
    /** From InfiniBand's microsecond to TCP's tens of them, and a factor to spare. */
    private static final double REACH = Math.log(200);

    /** These matter little to small runs and greatly to large ones, so a fit must not use them freely to explain scatter. */
    private static final Map<String, Double> DOUBTS = Map.of(
            "/network/link/latency", 0.5, "/network/congestion", 0.7, "/noise/interval", 0.7, "/noise/duration", 0.3);

    /** Within one machine, no run tells it from the memory's rate. */
    private static final String COPY_TRAFFIC = "/node/copyTraffic";

    /** Sizes are mostly a library's settings, and only this one bends a curve smoothly. */
    private static final String CACHE_SIZE = "/node/cache/size";

    /** Every knob of a machine. Those in lists are left alone, since a merge patch cannot reach into one. */
    static List<Knob> all(Machine machine, MachineType<?> type) {
        List<Knob> knobs = new ArrayList<>();
        collect(resolved(machine, type), "", machine, type, knobs);
        return knobs;
    }

    /** Those that one machine's measurements could fix. */
    static List<Knob> ofOneMachine(Machine machine, MachineType<?> type) {
        return all(machine, type).stream()
                .filter(knob -> !knob.pointer().equals(COPY_TRAFFIC))
                .toList();
    }

    /** The merge patch that puts knobs at their positions. */
    static ObjectNode patch(List<Knob> knobs, double[] positions) {
        ObjectNode patch = Json.object();
        for (int i = 0; i < positions.length; i++) {
            JsonPointer pointer = JsonPointer.compile(knobs.get(i).pointer());
            patch.withObject(requireNonNull(pointer.head()))
                    .set(
                            requireNonNull(pointer.last()).getMatchingProperty(),
                            knobs.get(i).valueAt(positions[i]));
        }
        return patch;
    }

    /** To four digits, in the unit that it was written in. */
    JsonNode valueAt(double position) {
        if (position == 0) {
            return start;
        }
        double factor = Math.exp(position);
        if (dimension == null) {
            return Json.tree(Digits.round(start.doubleValue() * factor, 4));
        }
        double amount = dimension.parse(Json.plain(start)).orElseThrow().doubleValue() * factor;
        if (dimension == Dimension.SIZE) {
            return Json.tree(Math.max(1, Math.round(amount / 1024)) + " KiB");
        }
        return Json.tree(dimension.formatLike(new BigDecimal(amount, new MathContext(4)), start.stringValue()));
    }

    /** The merge patch that puts it at a position, or as near as its bounds admit. */
    ObjectNode patchAt(double position) {
        return patch(List.of(this), new double[] {Math.max(lowest, Math.min(highest, position))});
    }

    Knob doubted(double by) {
        return new Knob(pointer, dimension, start, by, lowest, highest);
    }

    /** As far as its unit tells. */
    boolean slowsWhenRaised() {
        return pointer.startsWith("/network/congestion")
                || (dimension == Dimension.TIME && !pointer.equals("/noise/interval"));
    }

    String path() {
        return pointer.substring(1).replace('/', '.');
    }

    private static <H> ObjectNode resolved(Machine machine, MachineType<H> type) {
        return Binder.write(type.hardware(), machine.as(type, "/overrides"));
    }

    private static void collect(JsonNode node, String pointer, Machine machine, MachineType<?> type, List<Knob> knobs) {
        node.propertyStream()
                .forEach(field ->
                        collect(field.getValue(), Violation.child(pointer, field.getKey()), machine, type, knobs));
        Dimension dimension = CONTINUOUS.stream()
                .filter(candidate -> node.isString()
                        && candidate
                                .parse(node.stringValue())
                                .filter(amount -> amount.signum() > 0)
                                .isPresent())
                .findFirst()
                .orElse(pointer.equals(CACHE_SIZE) ? Dimension.SIZE : null);
        // A whole number counts something, such as lanes, and is not for a fit to bend.
        boolean fraction = node.isFloatingPointNumber() && node.doubleValue() > 0 && node.doubleValue() % 1 != 0;
        if (dimension != null || fraction) {
            JsonNode written = machine.hardware().at(pointer);
            Knob unbounded = new Knob(
                    pointer, dimension, written.isMissingNode() ? node : written, doubt(machine, pointer), 0, 0);
            knobs.add(new Knob(
                    pointer,
                    dimension,
                    unbounded.start(),
                    unbounded.doubt(),
                    unbounded.limit(-REACH, machine, type),
                    unbounded.limit(REACH, machine, type)));
        }
    }

    /** A value that someone has looked up or measured gives way less readily than a guess, or a fit to other hardware. */
    private static double doubt(Machine machine, String pointer) {
        double bySource = machine.sourceOf(pointer)
                .map(source -> switch (source.known()) {
                    case ASSUMED -> 1.0;
                    case FITTED -> 0.8;
                    case DATASHEET, MEASURED -> 0.5;
                })
                .orElse(0.5);
        return DOUBTS.getOrDefault(pointer, bySource);
    }

    /** The furthest position towards {@code reach} that the machine's own rules admit, such as a fraction of at most 1. */
    private double limit(double reach, Machine machine, MachineType<?> type) {
        double admitted = 0;
        double step = reach;
        for (int halvings = 0; halvings < 10 && admitted != reach; halvings++, step /= 2) {
            try {
                machine.with(patch(List.of(this), new double[] {admitted + step}))
                        .as(type, "");
                admitted += step;
            } catch (InvalidInputException outOfBounds) {
                // Try a shorter step.
            }
        }
        return admitted;
    }
}
