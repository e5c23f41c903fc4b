package dev.dryrack.analysis.calibration;

import static java.util.Objects.requireNonNull;

import dev.dryrack.analysis.accuracy.Accuracy;
import dev.dryrack.cluster.hardware.Cluster;
import dev.dryrack.cluster.mpi.MpiCollective;
import dev.dryrack.kind.Context;
import dev.dryrack.kind.Measurements;
import dev.dryrack.kind.Outcome;
import dev.dryrack.machine.Machine;
import dev.dryrack.prediction.Band;
import dev.dryrack.schema.Json;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/** Repeats the published figures for CPU clusters, and the fit behind generic-cluster. */
public final class ClusterStudy {
    /** Beyond this a description says too little: the topology and the other jobs on the machine decide. */
    private static final int MAX_DESCRIBED_NODES = 32;

    /** The fitted values of generic-cluster, as they were guessed before any fit. The fit starts from these. */
    private static final String GUESSES = """
            {"network": {"congestion": 0.25},
             "node": {"sharedMemoryLatency": "0.2 us", "reduceBandwidth": "5 GB/s",
                      "copyTraffic": 2.9, "cache": {"bandwidthPerCore": "3 GB/s"}},
             "mpi": {"callOverhead": "0.2 us", "blockOverhead": "25 ns", "connectionCache": {"missTime": "50 ns"},
                     "sharedMemory": {"rendezvousOverhead": "0.3 us"}}}""";

    /** For each cluster's sample in the fit, in the units of work. */
    private static final double SAMPLE_WORK = 8e5;

    /**
     * @param errors of each point: the larger of predicted and measured over the smaller, less one
     * @param inside how many of them lie inside their bands
     * @param widths each band's high end over its low one
     */
    public record Score(String name, List<Double> errors, long inside, List<Double> widths) {
        public static Score ofAll(List<Score> scores) {
            return new Score(
                    "all",
                    scores.stream().flatMap(score -> score.errors().stream()).toList(),
                    scores.stream().mapToLong(Score::inside).sum(),
                    scores.stream().flatMap(score -> score.widths().stream()).toList());
        }
    }

    private final MpiCollective simulator = new MpiCollective();
    private final Evaluator evaluator = new Evaluator(Cluster.TYPE, Context.PLAIN);
    private final Machine base;

    public ClusterStudy(Machine base) {
        this.base = base;
    }

    /** Predicts a cluster's runs from its description alone. */
    public Score described(MeasuredCluster cluster) {
        return score(cluster, base.with(requireNonNull(cluster.description())), describable(cluster));
    }

    /** Calibrates on a cluster's known runs, and predicts the unseen ones. */
    public Score calibrated(MeasuredCluster cluster) {
        Machine fitted = requireNonNull(new Calibration(List.of(simulator))
                .analyse(
                        base,
                        new CalibrationSpec(List.of(cluster.name()), "study", true),
                        measurements(cluster, cluster.known().stream()),
                        Context.PLAIN)
                .machine());
        return score(cluster, fitted, observations(cluster, cluster.unseen().stream()));
    }

    private Score score(MeasuredCluster cluster, Machine machine, List<Observation> runs) {
        List<Outcome> outcomes = evaluator.outcomes(machine, runs);
        List<Double> factors = IntStream.range(0, runs.size())
                .mapToObj(i -> Math.exp(runs.get(i).slowness(outcomes.get(i))))
                .toList();
        List<Band> bands = outcomes.stream()
                .map(outcome -> Band.of(outcome).orElse(Band.NONE))
                .toList();
        return new Score(
                cluster.name(),
                factors.stream().map(factor -> Accuracy.error(1, factor)).toList(),
                IntStream.range(0, runs.size())
                        .filter(i -> bands.get(i).holds(factors.get(i)))
                        .count(),
                bands.stream().map(Band::width).toList());
    }

    /** The values that suit all these described clusters best, as overrides. */
    public ObjectNode fit(List<MeasuredCluster> clusters) {
        ObjectNode guesses = (ObjectNode) Json.parse(GUESSES);
        Machine start = base.with(guesses).with(Json.object().put("preferRounds", true));
        List<Knob> knobs = Knob.all(start, Cluster.TYPE).stream()
                .filter(knob -> !guesses.at(knob.pointer()).isMissingNode())
                .map(knob -> knob.doubted(0.25))
                .toList();
        Map<ObjectNode, List<Observation>> samples = new LinkedHashMap<>();
        for (MeasuredCluster cluster : clusters) {
            ObjectNode description = requireNonNull(cluster.description());
            List<Observation> runs = describable(cluster);
            samples.computeIfAbsent(description, any -> new ArrayList<>())
                    .addAll(Fit.sample(runs, evaluator.costs(start.with(description), runs), SAMPLE_WORK));
        }
        int count = samples.values().stream().mapToInt(List::size).sum();
        PhysicalFit fit = new PhysicalFit(
                patch -> samples.entrySet().stream()
                        .flatMapToDouble(sample -> Arrays.stream(
                                evaluator.residuals(start.with(patch).with(sample.getKey()), sample.getValue())))
                        .toArray(),
                knobs,
                DoubleStream.generate(() -> 1.0 / count).limit(count).toArray());
        return Knob.patch(knobs, fit.from(new double[knobs.size()], 8, () -> false));
    }

    private List<Observation> describable(MeasuredCluster cluster) {
        return observations(
                cluster,
                Stream.concat(cluster.known().stream(), cluster.unseen().stream())
                        .filter(run -> run.nodes() <= MAX_DESCRIBED_NODES));
    }

    private List<Observation> observations(MeasuredCluster cluster, Stream<MeasuredCluster.Timings> runs) {
        return measurements(cluster, runs).stream()
                .flatMap(job ->
                        job.samples().stream().flatMap(sample -> Observation.of(job, sample, simulator).stream()))
                .toList();
    }

    private static List<Measurements> measurements(MeasuredCluster cluster, Stream<MeasuredCluster.Timings> runs) {
        return runs.map(run -> run.measurements(cluster.name())).toList();
    }
}
