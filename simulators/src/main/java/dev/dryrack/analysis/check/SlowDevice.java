package dev.dryrack.analysis.check;

import static java.util.Comparator.comparingInt;

import dev.dryrack.analysis.accuracy.Regime;
import dev.dryrack.kind.Metric;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A GPU, or a pair of them, that is slow beside the rest of its matrix. Each cell counts by its slowdown against the
 * model, so a pair that is slow by design, as across sockets, does not stand out.
 *
 * @param cells the copies that it takes part in
 * @param factor how much slower they are than the others
 */
record SlowDevice(List<String> devices, List<Reading> cells, double factor) {
    private static final int MAX_NAMED = 8;

    /** How many times the scatter of the fast cells a slow one must be off by. */
    private static final int SIGNIFICANT = 4;

    static List<SlowDevice> in(List<Reading> readings) {
        List<Reading> matrix =
                readings.stream().filter(reading -> ends(reading).size() == 2).toList();
        List<SlowDevice> found = new ArrayList<>();
        // The worst is taken out first, or its copies would count against each of its partners.
        while (found.size() < MAX_NAMED) {
            List<Reading> left = matrix;
            Optional<SlowDevice> worst = worst(
                            left,
                            left.stream()
                                    .flatMap(cell -> ends(cell).stream())
                                    .filter(end -> end.contains("gpu"))
                                    .map(List::of))
                    .or(() -> worst(left, left.stream().map(SlowDevice::ends)));
            if (worst.isEmpty()) {
                break;
            }
            found.add(worst.get());
            matrix = left.stream()
                    .filter(cell -> !ends(cell).containsAll(worst.get().devices))
                    .toList();
        }
        return found;
    }

    private static Optional<SlowDevice> worst(List<Reading> matrix, Stream<List<String>> candidates) {
        if (matrix.isEmpty()) {
            return Optional.empty();
        }
        // Most cells may be slow ones, as when one GPU of three is at fault, so the fastest third set the standard.
        double[] slowdowns =
                matrix.stream().mapToDouble(Reading::slowdown).sorted().toArray();
        double usual = slowdowns[(slowdowns.length - 1) / 3];
        double scatter = usual / slowdowns[slowdowns.length / 20];
        double margin = Math.max(
                1 + Regime.SPREAD,
                Math.min(Math.pow(scatter, SIGNIFICANT), matrix.get(0).band()));
        Map<List<String>, List<Reading>> cellsOf = new LinkedHashMap<>();
        candidates.forEach(devices -> cellsOf.putIfAbsent(devices, new ArrayList<>()));
        for (Reading cell : matrix) {
            List<String> ends = ends(cell);
            Stream.of(ends, ends.subList(0, 1), ends.subList(1, 2))
                    .map(cellsOf::get)
                    .filter(Objects::nonNull)
                    .forEach(cells -> cells.add(cell));
        }
        return cellsOf.entrySet().stream()
                .flatMap(entry -> of(entry.getKey(), entry.getValue(), usual, margin).stream())
                .max(comparingInt((SlowDevice suspect) -> suspect.cells.size())
                        .thenComparingDouble(SlowDevice::factor));
    }

    /** A device stands out if it is slow with most of its partners, in either direction. */
    private static Optional<SlowDevice> of(List<String> devices, List<Reading> cells, double usual, double margin) {
        // A cell that gives what the model says is no suspect, however fast the others are.
        double limit = Math.max(1, usual) * margin;
        List<Reading> slow =
                cells.stream().filter(cell -> cell.slowdown() > limit).toList();
        return 2 * partners(slow) > partners(cells)
                ? Optional.of(new SlowDevice(devices, slow, Reading.medianSlowdown(slow) / usual))
                : Optional.empty();
    }

    private static long partners(List<Reading> cells) {
        return cells.stream().map(SlowDevice::ends).distinct().count();
    }

    /** The two ends of a copy in order of name; fewer for a local copy, or for what is no copy. */
    private static List<String> ends(Reading reading) {
        return reading.workload().ends().stream().distinct().sorted().toList();
    }

    /** Its copies that are also outside the band, if most are. */
    List<Reading> outOfBand() {
        List<Reading> outside = CurveVerdict.standing(cells, Verdict.SLOWER);
        return 2 * outside.size() > cells.size() ? outside : List.of();
    }

    String name() {
        return devices.size() == 1 ? devices.get(0) : "the pair " + String.join(" and ", devices);
    }

    String text() {
        Metric metric = cells.get(0).metric();
        return "%s stands out: %s %s than the others, at %s where the model gives %s."
                .formatted(
                        name().replace("the pair", "The pair"),
                        cells.size() == 1 ? "one of its copies is" : cells.size() + " of its copies are",
                        Words.pace(factor),
                        Words.quantity(Reading.median(cells.stream().mapToDouble(Reading::measured)), metric),
                        Words.quantity(Reading.median(cells.stream().mapToDouble(Reading::expected)), metric));
    }
}
