package dev.dryrack.analysis.compare;

import dev.dryrack.job.Point;
import dev.dryrack.prediction.Band;
import dev.dryrack.schema.Json;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** The table of a comparison: a row for each combination of the matched paths, and a column for each job. */
final class Matching {
    /** One job's entry in a row, and how many of its other swept values agree with what the other jobs hold fixed. */
    private record Cell(double value, List<Double> band, int agreement) {}

    private record Line(ObjectNode params, @Nullable Cell[] cells) {}

    private final List<ComparedJob> runs;
    private final List<String> on;
    private final Scale scale;
    private final Map<List<String>, Line> lines = new LinkedHashMap<>();
    private final BitSet ambiguous = new BitSet();

    Matching(List<ComparedJob> runs, List<String> on, Scale scale) {
        this.runs = runs;
        this.on = on;
        this.scale = scale;
        for (int job = 0; job < runs.size(); job++) {
            addColumn(job);
        }
    }

    /** Whether a job has several results for some row, and nothing says which of them is meant. */
    boolean isAmbiguous(int job) {
        return ambiguous.get(job);
    }

    List<Comparison.Row> rows() {
        return lines.values().stream().map(Matching::row).toList();
    }

    private void addColumn(int job) {
        ComparedJob run = runs.get(job);
        List<String> unmatched =
                run.swept().stream().filter(path -> !on.contains(path)).toList();
        Set<List<String>> tied = new HashSet<>();
        for (Point point : run.points()) {
            ObjectNode params = Json.object();
            on.forEach(path -> params.set(
                    path,
                    point.params().has(path)
                            ? point.params().get(path)
                            : run.inputs().at(path)));
            List<String> key = params.valueStream().map(Inputs::canonical).toList();
            @Nullable
            Cell[] cells = lines.computeIfAbsent(key, any -> new Line(params, new Cell[runs.size()]))
                    .cells();
            Double value = point.metrics().get(scale.metric().name());
            if (value == null) {
                continue;
            }
            Cell cell = new Cell(
                    value, Band.around(scale.metric(), point.metrics()).orElse(List.of()), (int) unmatched.stream()
                            .filter(path -> fixedElsewhere(path, point))
                            .count());
            Cell rival = cells[job];
            if (rival == null || cell.agreement() > rival.agreement()) {
                cells[job] = cell;
                tied.remove(key);
            } else if (cell.agreement() == rival.agreement() && Double.compare(value, rival.value()) != 0) {
                cells[job] = scale.better(value, rival.value()) ? cell : rival;
                tied.add(key);
            }
        }
        ambiguous.set(job, !tied.isEmpty());
    }

    private boolean fixedElsewhere(String path, Point point) {
        String value = Inputs.canonical(point.params().path(path));
        return runs.stream()
                .filter(run -> !run.swept().contains(path))
                .anyMatch(run -> Inputs.canonical(run.inputs().at(path)).equals(value));
    }

    private static Comparison.Row row(Line line) {
        List<@Nullable Double> values = new ArrayList<>();
        List<@Nullable Double> ratios = new ArrayList<>();
        List<List<Double>> bands = new ArrayList<>();
        Cell reference = line.cells()[0];
        for (Cell cell : line.cells()) {
            values.add(cell == null ? null : cell.value());
            bands.add(cell == null ? List.of() : cell.band());
            ratios.add(cell == null || reference == null ? null : ratio(cell.value(), reference.value()));
        }
        return new Comparison.Row(line.params(), values, ratios, bands);
    }

    private static @Nullable Double ratio(double value, double reference) {
        if (reference == 0) {
            return value == 0 ? Double.valueOf(1) : null;
        }
        return value / reference;
    }
}
