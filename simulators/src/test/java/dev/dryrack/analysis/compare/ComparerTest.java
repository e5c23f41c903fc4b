package dev.dryrack.analysis.compare;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.dryrack.job.JobRequest;
import dev.dryrack.job.Origin;
import dev.dryrack.job.Point;
import dev.dryrack.job.Provenance;
import dev.dryrack.job.Sweep;
import dev.dryrack.kind.Metric;
import dev.dryrack.schema.Json;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ComparerTest {
    private static final Metric TIME = Metric.time("time", "");
    private static final Metric RATE = Metric.bandwidth("bandwidth", "");

    /** A job whose points have these values, in the order of its sweep, as both metrics. */
    private static ComparedJob run(String request, double... values) {
        JobRequest parsed = JobRequest.fromJson(Json.merge(Json.parse("{\"kind\": \"k\"}"), Json.parse(request)));
        Sweep sweep = new Sweep(parsed.sweep(), 100);
        List<Point> points = IntStream.range(0, values.length)
                .mapToObj(i -> new Point(
                        i, sweep.params(i), Map.of("time", values[i], "bandwidth", values[i]), "", List.of(), null))
                .toList();
        return new ComparedJob(
                new Comparison.Entrant("id", "name", parsed.kind(), Origin.SIMULATED, Instant.EPOCH),
                new Inputs(parsed, Origin.SIMULATED, Provenance.current(List.of()), parsed.spec(), null),
                sweep.paths(),
                new TreeMap<>(Map.of("time", TIME, "bandwidth", RATE)),
                points,
                null);
    }

    private static ComparedJob sizes(double... values) {
        return run("{\"sweep\": {\"spec.bytes\": [1, 4, 16]}}", values);
    }

    private static Comparison compare(String metric, ComparedJob... runs) {
        return Comparer.compare(List.of(runs), metric, List.of(), 0.03);
    }

    @Test
    void verdictsFollowTheToleranceAndTheMetricsDirection() {
        ComparedJob[] runs = {
            sizes(100, 100, 100), sizes(102, 98, 100), sizes(100, 96, 100), sizes(50, 50, 104), sizes(100, 100)
        };

        assertThat(compare("time", runs).verdicts())
                .containsExactly(Standing.SAME, Standing.SAME, Standing.BETTER, Standing.WORSE, Standing.WORSE);
        assertThat(compare("bandwidth", runs).verdicts().get(2)).isEqualTo(Standing.WORSE);
        assertThat(compare("time", runs).verdict()).isEqualTo(Standing.WORSE);
        assertThat(compare("time", runs).rows().get(2).ratios()).containsExactly(1.0, 1.0, 1.0, 1.04, null);
    }

    @Test
    void aCrossoverIsInterpolatedOnLogAxes() {
        // The ratio goes from 2 at 4 bytes to 1/2 at 16, so it is 1 at their geometric mean.
        assertThat(compare("time", sizes(10, 10, 10), sizes(30, 20, 5)).crossovers())
                .singleElement()
                .satisfies(crossover -> {
                    assertThat(crossover.at()).isCloseTo(8, within(1e-9));
                    assertThat(crossover.between()).containsExactly(4.0, 16.0);
                    assertThat(crossover.betterAbove()).isOne();
                });
        assertThat(compare("time", sizes(10, 10, 10), sizes(10.1, 9.9, 10.1)).crossovers())
                .isEmpty();
    }

    @Test
    void aCrossoverLiesOnItsCurvesAtEveryTolerance() {
        String sweep = "{\"sweep\": {\"spec.bytes\": [1, 2, 4, 8, 16, 32, 64]}}";
        List<ComparedJob> runs =
                List.of(run(sweep, 100, 100, 100, 100, 100, 100, 100), run(sweep, 50, 102, 102, 102, 102, 102.5, 104));
        for (double tolerance : new double[] {0, 0.01, 0.022, 0.03}) {
            // ln 2 of the ln 2.04 between the first two ratios is 0.9722 of an octave.
            assertThat(Comparer.compare(runs, "time", List.of(), tolerance).crossovers())
                    .singleElement()
                    .satisfies(crossover -> assertThat(crossover.at()).isCloseTo(1.962, within(0.001)));
        }
    }

    @Test
    void aTallyCountsWhatTheVerdictRestsOn() {
        assertThat(compare("time", sizes(100, 100, 100), sizes(50, 200))
                        .tallies()
                        .get(1))
                .isEqualTo(new Comparison.Tally(1, 1, 0, 1, false));
    }

    @Test
    void theSameQuantityInOtherUnitsMatchesAndIsNoDifference() {
        Comparison comparison = compare(
                "time",
                run("{\"spec\": {\"a\": \"1 KiB\", \"b\": 1}, \"sweep\": {\"spec.rate\": [\"100 Gb/s\"]}}", 1),
                run("{\"spec\": {\"a\": 1024, \"b\": 2}, \"sweep\": {\"spec.rate\": [\"12.5 GB/s\"]}}", 1));

        assertThat(comparison.rows()).hasSize(1);
        assertThat(comparison.differences())
                .extracting(Comparison.Difference::path)
                .containsExactly("spec.b");
    }

    @Test
    void aWiderSweepIsNarrowedToWhatTheOtherJobHoldsFixed() {
        Comparison comparison = compare(
                "time",
                run("{\"spec\": {\"algorithm\": \"b\"}, \"sweep\": {\"spec.bytes\": [1, 4]}}", 10, 20),
                run("{\"sweep\": {\"spec.algorithm\": [\"a\", \"b\"], \"spec.bytes\": [1, 4]}}", 1, 2, 10, 20));

        assertThat(comparison.verdict()).isEqualTo(Standing.SAME);
        assertThat(comparison.warnings()).isEmpty();
    }

    @Test
    void jobsWithNothingInCommonAreIncomparableWithTheReason() {
        Comparison comparison = compare(
                "time",
                sizes(1, 2, 3),
                run("{\"sweep\": {\"spec.bytes\": [2]}}", 1),
                run("{\"kind\": \"other\", \"sweep\": {\"spec.bytes\": [1]}}", 1));

        assertThat(comparison.verdicts()).containsExactly(Standing.SAME, Standing.INCOMPARABLE, Standing.INCOMPARABLE);
        assertThat(comparison.reasons().get(1)).contains("spec.bytes");
        assertThat(comparison.reasons().get(2)).contains("kind other");
        assertThat(compare("time", sizes(1, 2, 3), run("{\"sweep\": {\"spec.nodes\": [2, 4]}}", 1, 2))
                        .reasons()
                        .get(1))
                .contains("no path is swept by all");
    }

    @Test
    void anUnknownMetricGetsThoseThatExist() {
        assertThatThrownBy(() -> compare("latency", sizes(1))).hasMessageContaining("bandwidth, time");
    }
}
