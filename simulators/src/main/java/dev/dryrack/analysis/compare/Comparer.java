package dev.dryrack.analysis.compare;

import dev.dryrack.analysis.compare.Comparison.Row;
import dev.dryrack.analysis.compare.Comparison.Tally;
import dev.dryrack.kind.Metric;
import dev.dryrack.prediction.Band;
import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.schema.Names;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Compares jobs with the first of them. */
public final class Comparer {
    private record Finding(Standing verdict, String reason, Tally tally) {
        Finding(Standing verdict, String reason) {
            this(verdict, reason, new Tally(0, 0, 0, 0, false));
        }
    }

    private final List<ComparedJob> runs;
    private final List<String> on;
    private final Scale scale;
    private final Matching matching;
    private final List<Row> rows;

    private Comparer(List<ComparedJob> runs, List<String> on, Scale scale) {
        this.runs = runs;
        this.on = on;
        this.scale = scale;
        matching = new Matching(runs, on, scale);
        rows = matching.rows();
    }

    /**
     * @param metric by default the reference's first
     * @param on the paths to match points on; if empty, those that all the jobs sweep
     * @throws InvalidInputException if the metric or a path is not known
     */
    public static Comparison compare(
            List<ComparedJob> runs, @Nullable String metric, List<String> on, double tolerance) {
        Scale scale = new Scale(metric(runs, metric), tolerance);
        List<String> anySwept =
                runs.stream().flatMap(run -> run.swept().stream()).distinct().toList();
        for (String path : on) {
            if (!anySwept.contains(path)
                    && runs.stream().allMatch(run -> run.inputs().at(path).isNull())) {
                throw new InvalidInputException("/on", Names.unknown("path", path, anySwept));
            }
        }
        List<String> shared = anySwept.stream()
                .filter(path -> runs.stream().allMatch(run -> run.swept().contains(path)))
                .toList();
        return new Comparer(runs, on.isEmpty() ? shared : on, scale).comparison();
    }

    private static Metric metric(List<ComparedJob> runs, @Nullable String name) {
        Map<String, Metric> known = new LinkedHashMap<>();
        runs.forEach(run -> run.metrics().forEach(known::putIfAbsent));
        if (known.isEmpty()) {
            throw new InvalidInputException("/jobs", "none of these jobs has a point with results");
        }
        Metric metric = name == null
                ? known.values().stream()
                        .filter(candidate ->
                                runs.stream().allMatch(run -> run.metrics().containsKey(candidate.name())))
                        .findFirst()
                        .orElse(known.values().iterator().next())
                : known.get(name);
        if (metric == null) {
            throw new InvalidInputException("/metric", Names.unknown("metric", String.valueOf(name), known.keySet()));
        }
        return metric;
    }

    private Comparison comparison() {
        List<Finding> findings =
                IntStream.range(0, runs.size()).mapToObj(this::judge).toList();
        List<Standing> verdicts = findings.stream().map(Finding::verdict).toList();
        List<String> warnings = IntStream.range(0, runs.size())
                .filter(job -> matching.isAmbiguous(job) && !on.isEmpty())
                .mapToObj(job -> Names.quote(runs.get(job).entrant().name())
                        + " has several points for a row, and the row shows the best of them")
                .toList();
        return new Comparison(
                runs.stream().map(ComparedJob::entrant).toList(),
                scale.metric(),
                runs.get(0).metrics().keySet().stream()
                        .filter(name -> !Band.isFactor(name))
                        .toList(),
                on,
                scale.tolerance(),
                rows,
                rows.size(),
                Inputs.differences(runs.stream().map(ComparedJob::inputs).toList(), on),
                Crossovers.find(rows, on, runs.size(), scale),
                verdicts,
                findings.stream().map(Finding::reason).toList(),
                findings.stream().map(Finding::tally).toList(),
                Collections.min(verdicts),
                warnings);
    }

    private Finding judge(int job) {
        if (job == 0) {
            return new Finding(Standing.SAME, "the reference");
        }
        String obstacle = obstacle(job);
        if (obstacle != null) {
            return new Finding(Standing.INCOMPARABLE, obstacle);
        }
        String flaw = runs.get(job).flaw();
        if (flaw != null) {
            return new Finding(Standing.WORSE, "it is broken or unfinished: " + flaw);
        }
        int[] counts = new int[Standing.values().length];
        int missing = 0;
        for (Row row : rows) {
            Double reference = row.values().get(0);
            Double value = row.values().get(job);
            if (reference != null && value != null) {
                counts[scale.judge(value, reference).ordinal()]++;
            } else if (reference != null) {
                missing++;
            }
        }
        int worse = counts[Standing.WORSE.ordinal()];
        int better = counts[Standing.BETTER.ordinal()];
        int same = counts[Standing.SAME.ordinal()];
        if (worse + better + same == 0) {
            return new Finding(
                    Standing.INCOMPARABLE,
                    "none of its points has the same " + String.join(" and ", on) + " as one of the reference's");
        }
        Optional<String> otherTask =
                runs.get(job).inputs().taskUnlike(runs.get(0).inputs(), on);
        Standing verdict = worse + missing > 0 ? Standing.WORSE : better > 0 ? Standing.BETTER : Standing.SAME;
        return new Finding(
                verdict,
                "points: %d worse, %d better, %d the same, %d missing".formatted(worse, better, same, missing)
                        + otherTask
                                .map(which -> "; but it does another task: " + which)
                                .orElse(""),
                new Tally(worse, better, same, missing, otherTask.isPresent()));
    }

    /** Why a job cannot be set against the reference at all, if it cannot. */
    private @Nullable String obstacle(int job) {
        ComparedJob run = runs.get(job);
        ComparedJob reference = runs.get(0);
        String metric = scale.metric().name();
        if (!run.entrant().kind().equals(reference.entrant().kind())) {
            return "it is of kind " + run.entrant().kind() + ", and the reference of kind "
                    + reference.entrant().kind();
        }
        if (reference.flaw() != null) {
            return "the reference is broken or unfinished: " + reference.flaw();
        }
        if (!run.metrics().containsKey(metric) || !reference.metrics().containsKey(metric)) {
            return "not both have " + metric + ": it has " + run.metrics().keySet() + ", and the reference "
                    + reference.metrics().keySet();
        }
        if (on.isEmpty() && (matching.isAmbiguous(0) || matching.isAmbiguous(job))) {
            return "no path is swept by all the jobs: it sweeps " + run.swept() + ", and the reference "
                    + reference.swept();
        }
        if (matching.isAmbiguous(0)) {
            return "the reference " + ambiguity(reference);
        }
        return matching.isAmbiguous(job) ? "it " + ambiguity(run) : null;
    }

    private String ambiguity(ComparedJob run) {
        List<String> unmatched =
                run.swept().stream().filter(path -> !on.contains(path)).toList();
        return "has several results for one " + String.join(" and ", on)
                + (unmatched.isEmpty()
                        ? ", since its sweep repeats a value"
                        : ", which differ in " + String.join(" and ", unmatched)
                                + "; match on that too, or fix it in the other jobs");
    }
}
