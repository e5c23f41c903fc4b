package dev.dryrack.analysis.compare;

import dev.dryrack.analysis.compare.Comparison.Crossover;
import dev.dryrack.analysis.compare.Comparison.Row;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.node.ObjectNode;

/** Finds where one job overtakes another, along the numeric path that has the most values. */
final class Crossovers {
    private static final int MAX_REPORTED = 200;
    /** Among more jobs than this, only the reference is set against the others. */
    private static final int MAX_JOBS_PAIRED = 8;

    private record Gap(double x, double logRatio) {}

    /** Two neighbouring points, between which the curves meet. */
    private record Crossing(Gap below, Gap above) {
        double fall() {
            return Math.abs(below.logRatio() - above.logRatio());
        }

        /** Curves are drawn on log axes, and this is where they cross there. */
        double at() {
            double share = Math.abs(below.logRatio()) / fall();
            return below.x() > 0
                    ? below.x() * Math.pow(above.x() / below.x(), share)
                    : below.x() + share * (above.x() - below.x());
        }
    }

    private final String path;
    private final Scale scale;

    private Crossovers(String path, Scale scale) {
        this.path = path;
        this.scale = scale;
    }

    static List<Crossover> find(List<Row> rows, List<String> on, int jobs, Scale scale) {
        return on.stream()
                .filter(path ->
                        rows.stream().allMatch(row -> row.params().get(path).isNumber()))
                .max(Comparator.comparingLong(path -> rows.stream()
                        .map(row -> row.params().get(path))
                        .distinct()
                        .count()))
                .map(path -> new Crossovers(path, scale).among(rows, jobs))
                .orElse(List.of());
    }

    private List<Crossover> among(List<Row> rows, int jobs) {
        Map<ObjectNode, List<Row>> curves = new LinkedHashMap<>();
        rows.forEach(row -> curves.computeIfAbsent(row.params().deepCopy().without(path), any -> new ArrayList<>())
                .add(row));
        List<Crossover> found = new ArrayList<>();
        curves.forEach((others, curve) -> {
            curve.sort(Comparator.comparingDouble(this::x));
            for (int first = 0; first < (jobs > MAX_JOBS_PAIRED ? 1 : jobs); first++) {
                for (int second = first + 1; second < jobs; second++) {
                    between(first, second, others, curve, found);
                }
            }
        });
        return found;
    }

    /**
     * The tolerance decides only whether the two change places. Where they do is where their curves cross, and of
     * several crossings within the tolerance the steepest.
     */
    private void between(int first, int second, ObjectNode others, List<Row> curve, List<Crossover> found) {
        Standing standing = Standing.SAME;
        Gap last = null;
        Crossing steepest = null;
        for (Row row : curve) {
            Double a = row.values().get(first);
            Double b = row.values().get(second);
            if (a == null || b == null || a <= 0 || b <= 0) {
                continue;
            }
            Gap gap = new Gap(x(row), Math.log(b / a));
            if (last != null && last.logRatio() != 0 && last.logRatio() * gap.logRatio() <= 0) {
                Crossing crossing = new Crossing(last, gap);
                steepest = steepest == null || crossing.fall() > steepest.fall() ? crossing : steepest;
            }
            last = gap;
            Standing now = scale.judge(b, a);
            if (now == Standing.SAME) {
                continue;
            }
            if (steepest != null && standing != Standing.SAME && now != standing && found.size() < MAX_REPORTED) {
                boolean secondWins = now == Standing.BETTER;
                found.add(new Crossover(
                        path,
                        others,
                        List.of(steepest.below().x(), steepest.above().x()),
                        steepest.at(),
                        secondWins ? first : second,
                        secondWins ? second : first));
            }
            standing = now;
            steepest = null;
        }
    }

    private double x(Row row) {
        return row.params().get(path).doubleValue();
    }
}
