package dev.dryrack.analysis.accuracy;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.dryrack.cluster.hardware.Cluster;
import dev.dryrack.cluster.training.Training;
import dev.dryrack.kind.Context;
import dev.dryrack.machine.MachineLibrary;
import dev.dryrack.prediction.Predictor;
import dev.dryrack.schema.Json;
import dev.dryrack.schema.Resources;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** The errors of {@code training} on published steps. No check is judged by them, so they make no {@link Regime}. */
public record TrainingAccuracy(List<Step> steps) {
    /** Layouts whose times are closer than this are not expected in the right order. */
    private static final double APART = 1.1;

    /** Times are in microseconds. */
    public record Step(Reference reference, ObjectNode spec, double simulated, double measured) {
        double error() {
            return Accuracy.error(simulated, measured);
        }

        boolean hasExperts() {
            return spec.path("model").has("experts");
        }

        /** Steps with the same differ only in their layout. */
        List<Object> job() {
            return List.of(
                    reference.name(), spec.deepCopy().retain("model", "gpus", "sequence", "globalBatch", "precision"));
        }
    }

    /** The table that Dryrack ships. */
    public static List<Reference> references() {
        return List.of(Resources.json("/accuracy/training.json", Reference[].class));
    }

    public static TrainingAccuracy on(MachineLibrary machines) {
        List<Step> steps = new ArrayList<>();
        for (Reference reference : references()) {
            var predictor = new Predictor(
                    machines.require(reference.machine(), "/machine").with(reference.overrides()), Cluster.TYPE);
            for (Reference.Run run : reference.runs()) {
                for (ArrayNode value : run.values()) {
                    ObjectNode spec = run.spec().deepCopy().set(run.along(), value.get(0));
                    steps.add(new Step(
                            reference,
                            spec,
                            predictor
                                    .predict(new Training(), spec, Context.PLAIN)
                                    .metric(run.metric()),
                            value.get(1).asDouble()));
                }
            }
        }
        return new TrainingAccuracy(steps);
    }

    /** From the generated resource {@code accuracy/training-errors.json}, so that no step need be simulated again. */
    static MeasuredError shippedError(boolean withExperts) {
        JsonNode errors = Resources.json("/accuracy/training-errors.json");
        return Json.MAPPER.treeToValue(errors.get(withExperts ? "experts" : "dense"), MeasuredError.class);
    }

    /** The text of that resource. */
    public String errorTable() {
        return "{\n  \"dense\": %s,\n  \"experts\": %s\n}\n"
                .formatted(
                        Json.tree(where(step -> !step.hasExperts()).error()),
                        Json.tree(where(Step::hasExperts).error()));
    }

    private MeasuredError error() {
        int systems = (int) steps.stream().map(Step::reference).distinct().count();
        return new MeasuredError(Math.rint(100 * percentile(90)) / 100, steps.size(), systems, false);
    }

    TrainingAccuracy where(Predicate<Step> wanted) {
        return new TrainingAccuracy(steps.stream().filter(wanted).toList());
    }

    double percentile(double percent) {
        return Accuracy.percentile(steps.stream().mapToDouble(Step::error).toArray(), percent);
    }

    /** Of the pairs of one job's layouts that are over a tenth apart, the share that it puts in the right order. */
    double rightlyOrdered() {
        return steps.stream().collect(groupingBy(Step::job)).values().stream()
                .flatMapToInt(layouts -> layouts.stream()
                        .flatMapToInt(slow -> layouts.stream()
                                .filter(quick -> slow.measured > APART * quick.measured)
                                .mapToInt(quick -> slow.simulated > quick.simulated ? 1 : 0)))
                .average()
                .orElseThrow();
    }

    /** Its part of {@code docs/accuracy.md}. */
    String markdown() {
        Stream<String> systems = steps.stream()
                .map(Step::reference)
                .distinct()
                .map(reference -> where(step -> step.reference.equals(reference))
                        .row(reference.name(), reference.source() + ", " + reference.licence()));
        return Stream.concat(
                                Stream.of(
                                        "| Runs | Steps | Median | 90th percentile | Source, commit and licence |\n|---|--:|--:|--:|---|",
                                        where(step -> !step.hasExperts()).row("**Dense models**", ""),
                                        where(Step::hasExperts).row("**Models with experts**", "")),
                                systems)
                        .collect(joining("\n"))
                + String.format(
                        Locale.ROOT,
                        "\n\nOf the pairs of layouts of one job that were measured over 10%% apart, %.1f%% are put in the right order.",
                        100 * rightlyOrdered());
    }

    private String row(String title, String source) {
        return String.format(
                Locale.ROOT,
                "| %s | %d | %.1f%% | %.1f%% | %s |",
                title,
                steps.size(),
                100 * percentile(50),
                100 * percentile(90),
                source);
    }
}
