package dev.dryrack.analysis.calibration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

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
import java.util.stream.DoubleStream;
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
                 "spec": {"benchmark": "arithmetic"}, "sweep": {"spec.type": ["float", "double"]}}""", "throughput");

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
        var curve =
                new Calibrated.Correction("k", Json.object(), false, null, "bytes", List.of(3.0, 15.0), List.of(1.0, 4.0), null);

        assertThat(DoubleStream.of(0, 3, 7, 15, 1e9).map(curve::factorAt).toArray())
                .containsExactly(new double[] {1, 1, 2, 4, 4}, within(1e-12));
    }
}
