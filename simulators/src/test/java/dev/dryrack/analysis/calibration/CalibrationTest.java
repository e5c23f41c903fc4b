package dev.dryrack.analysis.calibration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.dryrack.cluster.collective.Operation;
import dev.dryrack.job.JobPlan;
import dev.dryrack.job.Result;
import dev.dryrack.job.Samples;
import dev.dryrack.kind.Context;
import dev.dryrack.kind.Findings;
import dev.dryrack.kind.Measurements;
import dev.dryrack.kind.Outcome;
import dev.dryrack.kind.Share;
import dev.dryrack.kind.Simulator;
import dev.dryrack.machine.Calibrated;
import dev.dryrack.machine.Machine;
import dev.dryrack.machine.Source;
import dev.dryrack.prediction.Predictor;
import dev.dryrack.registry.Kinds;
import dev.dryrack.schema.Json;
import dev.dryrack.units.Bandwidth;
import dev.dryrack.units.Frequency;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.node.ObjectNode;

/** Measurements are made by simulating a machine whose values the calibration is not told. */
class CalibrationTest {
    private static final Kinds KINDS = Kinds.standard();
    private static final String SIZES = "\"spec.bytes\": {\"from\": 8, \"to\": \"2 MiB\", \"factor\": 4}";
    private static final String SLOW_RING = """
            {"network": {"link": {"bandwidth": "25 Gb/s"}}, "preferRounds": true,
             "algorithms": {"allreduce": [{"algorithm": "recursive-doubling", "maxBytes": "2 KiB"}, {"algorithm": "ring"}]}}""";

    private static Measurements measure(String request, String metric) {
        JobPlan plan = JobPlan.of(Json.parse(request));
        Result result = Result.of(plan, Context.PLAIN);
        return Samples.of(
                "id",
                "name",
                plan.request(),
                Map.of(metric, result.metrics().get(metric)),
                result.points(),
                Map.of(),
                null);
    }

    private static Measurements allreduce(int nodes) {
        return measure("""
                {"kind": "mpi-collective", "machine": "generic-cluster", "overrides": %s,
                 "spec": {"operation": "allreduce", "nodes": %d}, "sweep": {%s}}""".formatted(SLOW_RING, nodes, SIZES), "meanTime");
    }

    private static Measurements pingpong() {
        return measure("""
                {"kind": "mpi-collective", "machine": "generic-cluster", "overrides": %s,
                 "spec": {"operation": "pingpong", "nodes": 2}, "sweep": {%s}}""".formatted(SLOW_RING, SIZES), "time");
    }

    private static Findings calibrate(String machine, boolean corrections, Measurements... measurements) {
        return ((Calibration) KINDS.require("calibration"))
                .analyse(
                        KINDS.catalogue().require(machine, ""),
                        new CalibrationSpec(List.of("id"), "mine", corrections),
                        List.of(measurements),
                        Context.PLAIN);
    }

    private static Outcome predict(Machine machine, ObjectNode spec) {
        var simulator = (Simulator<?, ?>) KINDS.require("mpi-collective");
        return new Predictor(machine, simulator.machineType()).predict(simulator, spec, Context.PLAIN);
    }

    @Test
    void smallRunsGiveTheLinkRateAndTheAlgorithmsAndSoALargerRun() {
        Findings findings = calibrate("generic-cluster", false, pingpong(), allreduce(4), allreduce(8), allreduce(16));
        Machine fitted = findings.machine();

        assertThat(Bandwidth.parse(
                                fitted.hardware().at("/network/link/bandwidth").asString())
                        .gigabytesPerSecond())
                .isCloseTo(25 / 8.0, within(0.3));
        assertThat(fitted.sourceOf("/network/link/bandwidth").orElseThrow().known())
                .isEqualTo(Source.Known.FITTED);
        assertThat(Json.tree(findings.summary()).get("unfixed").toString())
                .contains("node.sharedMemoryLatency")
                .doesNotContain("network.link.bandwidth");
        assertThat(Json.tree(findings.summary()).at("/error/before/median").asDouble())
                .isGreaterThan(
                        Json.tree(findings.summary()).at("/error/after/p90").asDouble());
        assertThat(Json.tree(findings.summary())
                        .at("/error/largestLeftOut/points")
                        .asInt())
                .isEqualTo(10);
        for (Measurements.Sample larger : allreduce(64).samples()) {
            Outcome outcome = predict(fitted, larger.spec());
            assertThat(outcome.metric("meanTime") / larger.metrics().get("meanTime"))
                    .as(larger.spec().toString())
                    .isBetween(0.85, 1.15);
            assertThat(outcome.warnings())
                    .anyMatch(warning -> warning.contains("nodes was measured from 4 to 16; expect"));
            assertThat(outcome.details().at("/errorBand/highFactor").asDouble()).isGreaterThan(1);
        }
    }

    @Test
    void aCorrectionMendsWhatNoValueCanAndThePointSaysSo() {
        Measurements smooth = pingpong();
        List<Measurements.Sample> samples = new ArrayList<>(smooth.samples());
        Measurements.Sample bump = samples.get(3);
        double tripled = 3 * bump.metrics().get("time");
        samples.set(3, new Measurements.Sample(bump.params(), bump.spec(), Map.of("time", tripled), List.of()));

        Machine fitted = calibrate(
                        "generic-cluster",
                        true,
                        new Measurements("id", "name", smooth.kind(), smooth.metrics(), samples))
                .machine();
        Outcome outcome = predict(fitted, bump.spec());

        assertThat(outcome.metric("time")).isCloseTo(tripled, within(tripled / 1000));
        assertThat(outcome.warnings())
                .anyMatch(warning -> warning.contains("correction curve"))
                .noneMatch(warning -> warning.contains("beyond"));
        assertThat(outcome.breakdown().stream().mapToDouble(Share::time).sum())
                .isCloseTo(outcome.metric("time"), within(1e-6));
        assertThat(predict(fitted.with(Json.object().putNull("calibration")), bump.spec())
                        .metric("time"))
                .isLessThan(tripled / 2);
        assertThat(predict(fitted, bump.spec().deepCopy().put("operation", "bcast"))
                        .warnings())
                .anyMatch(warning -> warning.contains("not among the measurements"));
    }

    @Test
    void aDevicesClockComesFromItsArithmetic() {
        Measurements throttled = measure("""
                {"kind": "opencl", "machine": "tesla-v100", "overrides": {"clock": "900 MHz"},
                 "spec": {"benchmark": "arithmetic", "workGroupsPerUnit": 1}, "sweep": {"spec.type": ["float", "double"]}}""", "throughput");

        assertThat(Frequency.parse(calibrate("tesla-v100", true, throttled)
                                .machine()
                                .hardware()
                                .get("clock")
                                .asString())
                        .megahertz())
                .isCloseTo(900, within(20.0));
        assertThatThrownBy(() -> calibrate("generic-cluster", true, throttled))
                .hasMessageContaining("none of the measured points");
    }

    @Test
    void aCurveIsStraightOnLogAxesAndFlatBeyondItsEnds() {
        var curve = new Calibrated.Correction(
                "k",
                Json.object(),
                false,
                null,
                "bytes",
                List.of(3.0, 15.0),
                List.of(1.0, 4.0),
                List.of(),
                List.of(),
                List.of(),
                null);

        assertThat(DoubleStream.of(0, 3, 7, 15, 1e9)
                        .map(size -> curve.factorAt(size, ""))
                        .toArray())
                .containsExactly(new double[] {1, 1, 2, 4, 4}, within(1e-12));
    }

    private static ObjectNode spec(String json) {
        return (ObjectNode) Json.parse(json.replace('\'', '"'));
    }

    private static Measurements quietAllreduce(int nodes) {
        return measure("""
                {"kind": "mpi-collective", "machine": "generic-cluster", "overrides": {"noise": null, "preferRounds": true},
                 "spec": {"operation": "allreduce", "nodes": %d, "ranksPerNode": 32}, "sweep": {"spec.bytes": [8, 64, 512]}}""".formatted(nodes), "meanTime");
    }

    @Test
    void theBandOfALargeRunCoversAMachineWithNoNoise() {
        Machine fitted = calibrate(
                        "generic-cluster",
                        true,
                        quietAllreduce(8),
                        quietAllreduce(16),
                        quietAllreduce(32),
                        quietAllreduce(64))
                .machine();

        Measurements.Sample truth = quietAllreduce(512).samples().get(0);
        Outcome outcome = predict(fitted, truth.spec());
        assertThat(truth.metrics().get("meanTime") / outcome.metric("meanTime"))
                .isBetween(outcome.metric("bandLow"), outcome.metric("bandHigh"));
        assertThat(outcome.warnings()).anyMatch(warning -> warning.contains("hardly fix noise"));
    }

    @Test
    void theBandCoversWhatAnUnfixedValueCouldDoAndNamesIt() {
        // Four nodes are too few to show congestion. On 16 it slows this machine 2.5-fold, and generic-cluster twofold.
        String alltoall = """
                {"kind": "mpi-collective", "machine": "generic-cluster", "overrides": {"preferRounds": true, "network": {"congestion": 0.9}},
                 "spec": {"operation": "alltoall", "nodes": %d}, "sweep": {"spec.bytes": ["256 KiB", "1 MiB", "4 MiB"]}}""";
        Machine fitted = calibrate(
                        "generic-cluster",
                        true,
                        measure(alltoall.formatted(2), "meanTime"),
                        measure(alltoall.formatted(4), "meanTime"))
                .machine();

        Measurements.Sample truth =
                measure(alltoall.formatted(16), "meanTime").samples().get(1);
        Outcome outcome = predict(fitted, truth.spec());
        assertThat(truth.metrics().get("meanTime") / outcome.metric("meanTime"))
                .isBetween(1.2, outcome.metric("bandHigh"));
        assertThat(outcome.warnings()).anyMatch(warning -> warning.contains("hardly fix network.congestion"));
    }

    @Test
    void aboutNineInTenOfARealLargerRunLieInTheBand() {
        MeasuredCluster archer2 = MeasuredCluster.shipped().stream()
                .filter(cluster -> cluster.name().equals("ARCHER2"))
                .findFirst()
                .orElseThrow();
        Predicate<MeasuredCluster.Timings> allreduce = run -> run.operation() == Operation.ALLREDUCE && run.nodes() > 1;

        ClusterStudy.Score score = new ClusterStudy(KINDS.catalogue().require("generic-cluster", ""))
                .calibrated(new MeasuredCluster(
                        archer2.name(),
                        "",
                        null,
                        archer2.known().stream().filter(allreduce).toList(),
                        archer2.unseen().stream()
                                .filter(allreduce)
                                .filter(run -> run.nodes() == 64)
                                .toList()));

        assertThat(score.errors()).hasSize(19);
        assertThat(score.inside()).isGreaterThanOrEqualTo(16);
    }

    @Test
    void aFitThatFailedSaysSoFirstAndOnEveryResult() {
        Measurements smooth = pingpong();
        List<Measurements.Sample> wild = new ArrayList<>();
        for (Measurements.Sample sample : smooth.samples()) {
            double time = sample.metrics().get("time") * (wild.size() % 2 == 0 ? 1 : 100);
            wild.add(new Measurements.Sample(sample.params(), sample.spec(), Map.of("time", time), List.of()));
        }

        Findings findings = calibrate(
                "generic-cluster", true, new Measurements("id", "name", smooth.kind(), smooth.metrics(), wild));

        var summary = (CalibrationSummary) findings.summary();
        assertThat(summary.error().after().p90()).as("the curve hides it").isLessThan(0.01);
        assertThat(summary.failed()).isTrue();
        assertThat(summary.warnings().get(0)).startsWith("the fit failed");
        assertThat(summary.warnings()).anyMatch(warning -> warning.contains("play those runs back"));
        assertThat(findings.machine().description()).startsWith("The fit failed");
        assertThat(predict(findings.machine(), wild.get(0).spec()).warnings().get(0))
                .contains("calibration failed");
    }

    @Test
    void aCalibrationOfTheReleasedFormAppliesHoweverTheSizeIsWritten() {
        Machine released = KINDS.catalogue().require("generic-cluster@1", "").with(spec("""
                {'calibration': {'extrapolationError': 0.2,
                  'covers': [{'kind': 'mpi-collective', 'where': {'operation': 'allgather'},
                              'spans': {'nodes': {'min': 4, 'max': 4}, 'totalBytes': {'min': 1024, 'max': 4096}}}],
                  'corrections': [{'kind': 'mpi-collective', 'where': {'operation': 'allgather'}, 'withinNode': false,
                                   'along': 'totalBytes', 'sizes': [1024, 4096], 'factors': [2, 3]}]}}"""));

        for (String size : List.of("'totalBytes': 4096", "'bytes': 1024")) {
            Outcome outcome = predict(released, spec("{'operation': 'allgather', 'nodes': 4, " + size + "}"));
            assertThat(outcome.details().path("correction").asDouble()).isCloseTo(3, within(1e-9));
            assertThat(outcome.warnings()).noneMatch(warning -> warning.contains("beyond"));
        }
    }

    @Test
    void aSizeTakesItsFactorFromThoseThatHadItsAlgorithm() {
        var curve = new Calibrated.Correction(
                "k",
                Json.object(),
                false,
                1,
                "bytes",
                List.of(1.0, 2.0, 4.0),
                List.of(1.0, 2.0, 5.0),
                List.of(),
                List.of("a", "a", "b"),
                List.of(0.0, 0.0, 0.1),
                8);

        assertThat(Stream.of("a", "b", "c").map(algorithm -> curve.factorAt(4, algorithm)))
                .containsExactly(2.0, 5.0, 5.0);
        // Four doublings beyond 8 ranks count as two.
        assertThat(curve.growthAt(4, 128)).isCloseTo(Math.exp(0.2), within(1e-12));
        assertThat(curve.growthAt(4, 4)).isOne();
    }
}
