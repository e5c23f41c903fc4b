package dev.dryrack.analysis.check;

import static dev.dryrack.analysis.check.Checks.check;
import static dev.dryrack.analysis.check.Checks.job;
import static dev.dryrack.analysis.check.Checks.json;
import static dev.dryrack.analysis.check.Checks.sample;
import static dev.dryrack.analysis.check.Checks.text;
import static dev.dryrack.analysis.check.Checks.verdict;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.dryrack.analysis.accuracy.Regime;
import dev.dryrack.kind.Findings;
import dev.dryrack.kind.Measurements;
import dev.dryrack.schema.Json;
import java.util.List;
import java.util.function.LongToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

/** On ideal-cluster a ping-pong crosses two links of 0.5 us, at 12,500 bytes a microsecond. */
class CurveCheckTest {
    private static final String IDEAL = "ideal-cluster";

    private static double healthy(long bytes) {
        return 1 + bytes / 12_500.0;
    }

    /** Twelve sizes, from 4 B to 16 MiB. The last five are large. */
    private static Measurements pingPong(String id, LongToDoubleFunction time) {
        return job(
                id,
                "mpi-collective",
                LongStream.rangeClosed(1, 12)
                        .map(power -> 1L << (2 * power))
                        .mapToObj(bytes -> sample(
                                "'operation': 'pingpong', 'nodes': 2",
                                "'bytes': " + bytes,
                                "time",
                                time.applyAsDouble(bytes)))
                        .toList());
    }

    @Test
    void aPointHasBothValuesTheirRatioAndTheBand() {
        Findings findings = check(IDEAL, "", pingPong("a", bytes -> 1.1 * healthy(bytes)));
        Findings.Row last = findings.rows().get(11);
        double expected = healthy(1 << 24);

        assertThat(verdict(findings)).isEqualTo("as-expected");
        assertThat(Json.tree(findings.summary()).get("causes")).isEmpty();
        assertThat(last.params()).isEqualTo(json("'job': 'a', 'spec.bytes': 16777216"));
        assertThat(last.outcome().metric("expected")).isCloseTo(expected, within(1e-6));
        assertThat(last.outcome().metric("ratio")).isCloseTo(1.1, within(1e-9));
        assertThat(last.outcome().metric("high")).isCloseTo(expected * Regime.MPI_PAIR_LARGE.band(), within(1e-6));
        assertThat(last.outcome().metric("low")).isCloseTo(expected / Regime.MPI_PAIR_LARGE.band(), within(1e-6));
    }

    @Property(tries = 60, seed = "7")
    void oneOutlierDecidesNothing(
            @ForAll @IntRange(min = 1, max = 12) int power, @ForAll @DoubleRange(min = -6, max = 6) double logFactor) {
        Measurements run =
                pingPong("a", bytes -> healthy(bytes) * (bytes == 1L << (2 * power) ? Math.exp(logFactor) : 1));
        assertThat(verdict(check(IDEAL, "", run))).isEqualTo("as-expected");
    }

    @Property(tries = 40, seed = "11")
    void anyCurveGetsAVerdictAndSlowerGetsACause(
            @ForAll @Size(12) List<@IntRange(min = -300, max = 300) Integer> powersOfTen) {
        Findings findings = check(
                IDEAL,
                "",
                pingPong("a", bytes -> Math.pow(10, powersOfTen.get(Long.numberOfTrailingZeros(bytes) / 2 - 1))));
        assertThat(verdict(findings)).isIn("slower", "faster", "as-expected");
        assertThat(Json.tree(findings.summary()).get("causes").isEmpty())
                .isEqualTo(!verdict(findings).equals("slower"));
    }

    @Test
    void slowSmallMessagesAreNotedButDoNotDecide() {
        Findings findings = check(IDEAL, "", pingPong("a", bytes -> healthy(bytes) * (bytes < 65536 ? 20 : 1)));
        assertThat(verdict(findings)).isEqualTo("as-expected");
        assertThat(text(findings, "/jobs/0/standouts/0")).contains("7 points", "20 times slower");
    }

    @Test
    void aCalibratedMachineBringsItsOwnBandAndItsSmallMessagesCount() {
        String calibration =
                "'calibration': {'extrapolationError': 0.12, 'covers': [{'kind': 'mpi-collective', 'where': {'operation': 'pingpong'}, 'spans': {}}]}";
        Measurements slightlySlow = pingPong("a", bytes -> 1.15 * healthy(bytes));
        assertThat(verdict(check(IDEAL, "", slightlySlow))).isEqualTo("as-expected");
        assertThat(verdict(check(IDEAL, calibration, slightlySlow))).isEqualTo("slower");
        assertThat(verdict(check(IDEAL, calibration, pingPong("a", bytes -> healthy(bytes) + 1))))
                .isEqualTo("slower");
    }

    @Test
    void aCalibrationsBandWidensBeyondItsRange() {
        String calibration =
                "'calibration': {'extrapolationError': 0.2, 'covers': [{'kind': 'mpi-collective', 'where': {}, 'spans': {'bytes': {'min': 4, 'max': 1048576}}}]}";
        List<Findings.Row> rows = check(IDEAL, calibration, pingPong("a", CurveCheckTest::healthy))
                .rows();
        // 16 MiB is four doublings out, whose independent errors add up to two.
        assertThat(rows.get(9).outcome().metric("high")).isCloseTo(1.2 * healthy(1 << 20), within(1e-6));
        assertThat(rows.get(11).outcome().metric("high")).isCloseTo(1.44 * healthy(1 << 24), within(1e-6));
    }

    @Test
    void aQuarterOfTheRateIsASlowLink() {
        Findings findings = check(IDEAL, "", pingPong("a", bytes -> 1 + bytes / 3125.0));
        assertThat(verdict(findings)).isEqualTo("slower");
        assertThat(text(findings, "/causes/0/name")).isEqualTo("A slow network link");
        assertThat(text(findings, "/causes/0/overrides/network/link/bandwidth")).isEqualTo("25 Gb/s");
    }

    @Test
    void aHealthyTestTellsMissingPortsFromSlowLinks() {
        // Four ranks a node fill four ports, and take four times as long on one. A ping-pong uses one port either way.
        String fourPorts = "'network': {'ports': 4}";
        Measurements slow = job(
                "alltoall",
                "mpi-collective",
                LongStream.of(1 << 20, 1 << 21, 1 << 22)
                        .mapToObj(bytes -> sample(
                                "'operation': 'alltoall', 'algorithm': 'pairwise', 'nodes': 2, 'ranksPerNode': 4",
                                "'bytes': " + bytes,
                                "time",
                                4 * (1 + 4 * bytes / 12_500.0)))
                        .toList());
        String narrowBand = fourPorts
                + ", 'calibration': {'extrapolationError': 0.2, 'covers': [{'kind': 'mpi-collective', 'where': {}, 'spans': {}}]}";
        Findings alone = check(IDEAL, narrowBand, slow);
        Findings beside = check(IDEAL, narrowBand, slow, pingPong("ping-pong", CurveCheckTest::healthy));

        assertThat(text(alone, "/nextStep/why")).contains("Network ports missing", "A slow network link");
        assertThat(text(beside, "/causes/0/name")).isEqualTo("Network ports missing");
        assertThat(text(beside, "/causes/0/evidence")).doesNotContain("A slow network link");
        assertThat(text(beside, "/causes/1/id")).isNotEqualTo("slow-link");
    }

    @Test
    void theSameRateWithALongLatencyIsTcp() {
        Findings findings = check(IDEAL, "", pingPong("a", bytes -> 21 + bytes / 3125.0));
        assertThat(text(findings, "/causes/0/name")).isEqualTo("Traffic over TCP");
    }

    @Test
    void slowerWithNoFaultThatFitsSaysSo() {
        Findings findings = check(IDEAL, "", pingPong("a", bytes -> 1e4 * healthy(bytes)));
        assertThat(verdict(findings)).isEqualTo("slower");
        assertThat(text(findings, "/causes/0/id")).isEqualTo("unknown");
    }

    @Test
    void fourTimesTheRateIsFaster() {
        assertThat(verdict(check(IDEAL, "", pingPong("a", bytes -> 1 + bytes / 50_000.0))))
                .isEqualTo("faster");
    }

    @Test
    void rowsMarkedWrongFailTheRun() {
        List<Measurements.Sample> samples =
                pingPong("a", bytes -> healthy(bytes) * (bytes < 1 << 20 ? 1 : 50)).samples().stream()
                        .map(sample -> sample.spec().get("bytes").asLong() < 1 << 20
                                ? sample
                                : new Measurements.Sample(
                                        sample.params(),
                                        sample.spec(),
                                        sample.metrics(),
                                        List.of(Measurements.MARKED_WRONG)))
                        .toList();
        Findings findings = check(IDEAL, "", job("a", "mpi-collective", samples));
        assertThat(verdict(findings)).isEqualTo("failed");
        assertThat(text(findings, "/explanation")).contains("3 points as wrong");
    }

    @Test
    void aStragglerIsSlowerEvenInsideTheBand() {
        Measurements[] runs = DoubleStream.of(1, 1.01, 1.3, 0.99, 1.02)
                .mapToObj(factor -> pingPong("run " + factor, bytes -> factor * healthy(bytes)))
                .toArray(Measurements[]::new);
        Findings findings = check(IDEAL, "", runs);
        assertThat(verdict(findings)).isEqualTo("slower");
        assertThat(Json.tree(findings.summary()).get("standouts")).hasSize(1);
        assertThat(text(findings, "/standouts/0")).startsWith("run 1.3 is a straggler: 30% slower");
    }

    @Test
    void aMachineOfAnotherTypeIsNotModelled() {
        Findings findings = check("a100", "", pingPong("a", CurveCheckTest::healthy));
        assertThat(verdict(findings)).isEqualTo("not-modelled");
        assertThat(text(findings, "/explanation")).contains("12 of 12 points", "needs type cluster");
    }
}
