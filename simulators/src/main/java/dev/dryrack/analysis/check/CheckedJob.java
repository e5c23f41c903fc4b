package dev.dryrack.analysis.check;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.dryrack.analysis.accuracy.Regime;
import dev.dryrack.analysis.evidence.Evidence;
import dev.dryrack.analysis.evidence.Sign;
import dev.dryrack.kind.Findings;
import dev.dryrack.kind.Measurements;
import dev.dryrack.kind.Metric;
import dev.dryrack.kind.Outcome;
import dev.dryrack.kind.Simulator;
import dev.dryrack.kind.Workload;
import dev.dryrack.prediction.Predictor;
import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.schema.Json;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** One job's points, each beside the model's. */
final class CheckedJob {
    /** A point that counts, whether or not the model can run it. */
    record Measured(ObjectNode spec, Workload workload, Metric metric, double value) {
        /** In proportion to the time taken. */
        double cost() {
            return metric.better() == Metric.Better.LOWER ? value : 1 / value;
        }
    }

    private final Measurements job;
    private final Simulator<?, ?> simulator;
    private final List<Measured> measured = new ArrayList<>();
    private final List<Reading> readings = new ArrayList<>();
    private final List<Findings.Row> rows = new ArrayList<>();
    private final List<String> refusals = new ArrayList<>();
    private final MachineModels.Choice choice;
    private final Evidence evidence;
    private final Set<List<Object>> test = new HashSet<>();
    private int markedWrong;
    private long largestRefused;

    CheckedJob(Measurements job, Simulator<?, ?> simulator, MachineModels.Choice choice) {
        this.job = job;
        this.choice = choice;
        this.evidence = new Evidence(job.details());
        this.simulator = simulator;
        for (Measurements.Sample sample : job.samples()) {
            simulator.metrics().stream()
                    .filter(metric -> sample.metrics().getOrDefault(metric.name(), 0.0) > 0)
                    .findFirst()
                    .ifPresent(metric -> add(sample, metric));
        }
    }

    private void add(Measurements.Sample sample, Metric metric) {
        double value = requireNonNull(sample.metrics().get(metric.name()));
        boolean counts = !sample.warnings().contains(Measurements.MARKED_WRONG);
        Outcome.Builder point = Outcome.builder().metric(Check.MEASURED, value);
        Workload workload = Predictor.describe(simulator, sample.spec());
        if (counts) {
            measured.add(new Measured(sample.spec(), workload, metric, value));
            test.add(List.of(
                    metric,
                    workload.name(),
                    workload.nodes(),
                    workload.ranksPerNode(),
                    evidence.device().orElse("")));
        } else {
            markedWrong++;
            point.warning(Measurements.MARKED_WRONG + ", so it does not count");
        }
        try {
            MachineModel model = choice.model();
            if (model == null) {
                throw new InvalidInputException("", "no machine is known");
            }
            Reading reading = model.read(simulator, sample, metric, value);
            if (evidence.shows(Sign.AGGREGATED) && reading.regime().size() != Regime.Size.LARGE) {
                throw new InvalidInputException(
                        "",
                        "several operations shared each launch (agg iters), which hides the latency of small sizes");
            }
            describe(reading, point.bottleneck(model.bottleneck(simulator, reading)));
            if (counts) {
                readings.add(reading);
            }
        } catch (InvalidInputException e) {
            String why = e.violations().get(0).detail();
            refusals.add(why);
            largestRefused = Math.max(largestRefused, workload.bytes());
            point.warning("not modelled: " + why).details(details(metric, Verdict.NOT_MODELLED, null));
        }
        rows.add(new Findings.Row(Json.object().put("job", job.id()).setAll(sample.params()), point.build()));
    }

    private static void describe(Reading reading, Outcome.Builder point) {
        point.metric(Check.EXPECTED, reading.expected())
                .metric(Check.RATIO, reading.measured() / reading.expected())
                .metric(Check.LOW, reading.expected() / reading.band())
                .metric(Check.HIGH, reading.expected() * reading.band())
                .details(details(
                        reading.metric(),
                        reading.standing(),
                        switch (reading.source()) {
                            case MODEL_ERROR -> reading.regime().title();
                            case CALIBRATION -> "the machine's calibration";
                            case TOLERANCE -> "the tolerance";
                        }));
    }

    private static CheckDetails details(Metric metric, Verdict standing, @Nullable String bandFrom) {
        return new CheckDetails(metric.name(), metric.unit(), metric.better(), standing, bandFrom);
    }

    Evidence evidence() {
        return evidence;
    }

    /** That of a job which has readings. */
    MachineModel model() {
        return requireNonNull(choice.model());
    }

    @Nullable
    String machine() {
        MachineModel model = choice.model();
        return model == null ? null : model.machine().reference();
    }

    List<String> hosts() {

        return job.hosts();
    }

    /** The hosts whose links the benchmark found slower than the others', with its evidence. */
    Map<String, String> slowLinks() {
        return job.slowLinks();
    }

    /** Why the run is broken, if it is. */
    @Nullable
    String failure() {
        return job.failure() == null && markedWrong > 0
                ? "the tool marks the results of " + Words.count(markedWrong, "point") + " as wrong"
                : job.failure();
    }

    /** Whether the points that the model cannot run are most of them, or the ones that would have decided. */
    boolean mostlyUnjudged() {
        return refusals.size() > readings.size()
                || readings.stream().allMatch(reading -> reading.bytes() < largestRefused);
    }

    String id() {
        return job.id();
    }

    String name() {
        return job.name().isBlank() ? job.id() : job.name();
    }

    Simulator<?, ?> simulator() {
        return simulator;
    }

    List<Measured> measured() {
        return measured;
    }

    /** The points that count, and that the model can run. */
    List<Reading> readings() {
        return readings;
    }

    List<Findings.Row> rows() {
        return rows;
    }

    /** What was run and on which device, whatever its sizes, since a run may be cut short. */
    Set<List<Object>> test() {
        return test;
    }

    /** That of its points. A device's job may mix two, and a label must then name both. */
    Metric metric() {
        List<Metric> used = measured.stream().map(Measured::metric).distinct().toList();
        if (used.isEmpty()) {
            return simulator.metrics().get(0);
        }
        return new Metric(
                used.stream().map(Metric::name).collect(joining(" or ")),
                used.stream().map(Metric::unit).collect(joining(" or ")),
                used.get(0).better(),
                "");
    }

    /** Sentences on its machine, on what its import was unsure of, and on the points that have no say. */
    List<String> remarks() {
        List<String> sentences = new ArrayList<>(choice.notes());
        evidence.doubts().ifPresent(doubts -> sentences.add("Its import warned: " + doubts + "."));
        if (rows.isEmpty()) {
            sentences.add("It has no results above 0.");
        }
        if (!refusals.isEmpty() && choice.model() != null) {
            sentences.add("The model cannot run %d of %s: %s."
                    .formatted(
                            refusals.size(),
                            Words.count(rows.size(), "point"),
                            refusals.get(0).replaceFirst("\\.$", "")));
        }

        return sentences;
    }
}
