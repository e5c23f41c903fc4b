package dev.dryrack.job;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.dryrack.analysis.accuracy.ModelError;
import dev.dryrack.kind.Bill;
import dev.dryrack.kind.Metric;
import dev.dryrack.units.Digits;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/**
 * Answers a job's goal from its points.
 *
 * <p>The model's error bears on an answer in three ways: the runner-up may really be better, the winner may really miss a
 * requirement, and a point that would be better may really meet them all. Prices, sizes and swept values are exact.
 */
final class Decider {
    private static final int MAX_ANSWERS = 200;
    private static final int MAX_FRONTIER = 500;

    /** So that rounding in a model's sums breaks no tie. */
    private static final int DIGITS = 12;

    /**
     * The two scores are negated where more is better.
     *
     * @param second infinite if the point lacks the second metric
     */
    private record Entry(Point point, double score, double second, boolean met) {}

    private static final Comparator<Entry> BEST_FIRST =
            Comparator.comparingDouble(Entry::score).thenComparingDouble(Entry::second);

    private final JobPlan plan;
    private final Goal goal;
    private final Requirements requirements;
    private final @Nullable Metric objective;
    private final @Nullable Metric against;

    /** @param metrics those that the points have, the main one first */
    Decider(JobPlan plan, Goal goal, Map<String, Metric> metrics) {
        this.plan = plan;
        this.goal = goal;
        requirements = plan.requirements;
        objective = metrics.get(goal.objective());
        against = Stream.of(
                        Stream.ofNullable(goal.against()),
                        plan.request().require().keySet().stream(),
                        metrics.keySet().stream().limit(1).filter(main -> objective == null || isExact(objective)),
                        Stream.of(Bill.PRICE.name()))
                .flatMap(names -> names)
                .filter(name -> !name.equals(goal.objective()) && metrics.containsKey(name))
                .findFirst()
                .map(metrics::get)
                .orElse(null);
    }

    /** Whether a metric is counted, and so owes nothing to a model of time. */
    static boolean isExact(Metric metric) {
        return metric.name().equals(Bill.PRICE.name()) || metric.unit().equals("B");
    }

    GoalSummary decide(Iterable<Point> points) {
        Map<ObjectNode, List<Entry>> groups = new LinkedHashMap<>();
        int seen = 0;
        for (Point point : points) {
            seen++;
            List<Entry> group =
                    groups.computeIfAbsent(point.params().deepCopy().retain(goal.per()), key -> new ArrayList<>());
            entry(point).ifPresent(group::add);
        }
        List<Integer> best = new ArrayList<>();
        List<Decision.Answer> answers = new ArrayList<>();
        List<Decision.Unbeaten> frontier = new ArrayList<>();
        groups.forEach((key, entries) -> {
            entries.sort(BEST_FIRST);
            entries.stream()
                    .filter(Entry::met)
                    .findFirst()
                    .ifPresent(winner -> best.add(winner.point().index()));
            if (!entries.isEmpty() && answers.size() < MAX_ANSWERS) {
                answers.add(answer(key, entries));
            }
            frontier.addAll(unbeaten(entries));
        });
        int total = plan.sweep().size();
        String soFar = seen < total ? "So far, with %,d of %,d points done. ".formatted(seen, total) : "";
        return new GoalSummary(
                best,
                new Decision(
                        soFar + headline(answers, best.size(), groups.size()),
                        !best.isEmpty() && best.size() == groups.size(),
                        goal.objective(),
                        goal.per(),
                        against == null ? null : against.name(),
                        answers,
                        Sampling.of(frontier, MAX_FRONTIER)));
    }

    private Optional<Entry> entry(Point point) {
        Double second = against == null ? null : point.metrics().get(against.name());
        return point.amountOf(goal.objective())
                .filter(any -> point.error() == null)
                .map(amount -> new Entry(
                        point,
                        sign() * Digits.round(amount, DIGITS),
                        second == null ? Double.POSITIVE_INFINITY : secondSign() * Digits.round(second, DIGITS),
                        requirements.areMetBy(point.metrics())));
    }

    private int sign() {
        return goal.minimize() != null ? 1 : -1;
    }

    private int secondSign() {
        return against != null && against.better() == Metric.Better.HIGHER ? -1 : 1;
    }

    /** Down a list that is sorted on one score, a point is unbeaten if it sets a record on the other. */
    private List<Decision.Unbeaten> unbeaten(List<Entry> sorted) {
        List<Decision.Unbeaten> unbeaten = new ArrayList<>();
        Entry last = null;
        for (Entry entry : sorted) {
            if (Double.isFinite(entry.second())
                    && (last == null || entry.second() < last.second() || BEST_FIRST.compare(entry, last) == 0)) {
                last = entry;
                unbeaten.add(new Decision.Unbeaten(
                        entry.point().index(), sign() * entry.score(), secondSign() * entry.second(), entry.met()));
            }
        }
        return unbeaten;
    }

    private String headline(List<Decision.Answer> answers, int answered, int groups) {
        if (answers.isEmpty()) {
            boolean ofPrice = goal.objective().equals(Bill.PRICE.name());
            return "No point has " + goal.objective()
                    + (ofPrice && groups > 0 ? "; give the machine prices, in overrides.prices." : ".");
        }
        if (goal.per().isEmpty()) {
            return answers.get(0).words();
        }
        return "The %s for each %s%s."
                .formatted(
                        wanted(),
                        goal.per().stream().map(Params::heading).collect(joining(" and ")),
                        answered == groups
                                ? ""
                                : "; " + (groups - answered) + " of " + groups + " have no point that will do");
    }

    private String wanted() {
        return (sign() > 0 ? "lowest " : "highest ")
                + Params.heading(goal.objective())
                + (plan.request().require().isEmpty() ? "" : " that meets the requirements");
    }

    private Decision.Answer answer(ObjectNode group, List<Entry> sorted) {
        List<Entry> meeting = sorted.stream().filter(Entry::met).limit(2).toList();
        String where = group.isEmpty() ? "" : Params.describe(group) + ": ";
        if (meeting.isEmpty()) {
            Point nearest = nearestMiss(sorted).orElseThrow();
            ModelError error = plan.errorOf(nearest.index());
            boolean close = requirements.couldBeMetBy(nearest.metrics(), error.factor());
            return new Decision.Answer(
                    group,
                    false,
                    nearest,
                    null,
                    close,
                    where + "No point meets the requirements. The nearest miss is " + name(nearest) + ": "
                            + misses(nearest) + ".",
                    close ? List.of("That miss is within the model's error.", error.basis()) : List.of());
        }
        Entry winner = meeting.get(0);
        Entry runnerUp = meeting.size() > 1 ? meeting.get(1) : null;
        ModelError error = plan.errorOf(winner.point().index());
        List<String> doubts = new ArrayList<>();
        if (runnerUp != null && objective != null && !isExact(objective) && error.covers(ratio(winner, runnerUp))) {
            doubts.add("The runner-up, %s, is %s behind, which is within the model's error."
                    .formatted(name(runnerUp.point()), ModelError.percent(ratio(winner, runnerUp) - 1)));
        }
        if (!requirements.areSurelyMetBy(winner.point().metrics(), error.factor())) {
            doubts.add("It meets the requirements by less than the model's error.");
        }
        nearestMiss(sorted.stream()
                        .filter(entry -> entry.score() < winner.score())
                        .toList())
                .filter(rival -> requirements.couldBeMetBy(rival.metrics(), error.factor()))
                .ifPresent(
                        rival -> doubts.add("Point %s would be better, and misses by less than the model's error: %s."
                                .formatted(name(rival), misses(rival))));
        boolean withinError = !doubts.isEmpty();
        if (withinError) {
            doubts.add(error.basis());
        }
        String words = (group.isEmpty() ? "The " + wanted() + " is at " : where) + name(winner.point())
                + figures(winner.point()) + ".";
        return new Decision.Answer(
                group, true, winner.point(), runnerUp == null ? null : runnerUp.point(), withinError, words, doubts);
    }

    private static double ratio(Entry one, Entry other) {
        double ratio = one.score() == other.score() ? 1 : Math.abs(one.score() / other.score());
        return Math.max(ratio, 1 / ratio);
    }

    private Optional<Point> nearestMiss(List<Entry> entries) {
        return entries.stream()
                .map(Entry::point)
                .min(Comparator.comparingDouble(point -> requirements.shortfallOf(point.metrics())));
    }

    private String misses(Point point) {
        return String.join("; ", requirements.gapsOf(point.metrics()));
    }

    private String name(Point point) {
        ObjectNode chosen = point.params().deepCopy().without(goal.per());
        return "#" + point.index() + (chosen.isEmpty() ? "" : " (" + Params.describe(chosen) + ")");
    }

    private String figures(Point point) {
        String figures = Stream.concat(Stream.ofNullable(objective), Stream.ofNullable(against))
                .filter(metric -> point.metrics().containsKey(metric.name()))
                .map(metric -> metric.name() + " "
                        + metric.format(requireNonNull(point.metrics().get(metric.name()))))
                .collect(joining(" and "));
        return figures.isEmpty() ? "" : ", with " + figures;
    }
}
