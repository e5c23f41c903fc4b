package dev.dryrack.job;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.dryrack.kind.Context;
import dev.dryrack.kind.InputFiles;
import dev.dryrack.schema.Json;
import org.junit.jupiter.api.Test;

/** The ring's two steps each take 1 us of latency, and move 12,500 bytes: 6, 4 and 3 us at 50, 100 and 200 Gb/s. */
class ChoosingTest {
    private static final String RING = """
            {"kind": "mpi-collective", "machine": "ideal-cluster",
             "spec": {"operation": "allreduce", "algorithm": "ring", "nodes": 2, "bytes": 25000},
             "sweep": [{"overrides.network.link.bandwidth": ["50 Gb/s", "100 Gb/s", "200 Gb/s", "50 Gb/s"],
                        "overrides.prices.port": [1, 2, 4, 3]}]}""";

    private static Result run(String request, String patch) {
        JobPlan plan = JobPlan.of(Json.merge(Json.parse(request), Json.parse(patch.replace('\'', '"'))));
        plan.assess(WorkLimits.DEFAULT, InputFiles.NONE);
        return Result.of(plan, Context.PLAIN);
    }

    private static GoalSummary answer(String patch) {
        return GoalSummary.in(run(RING, patch).summary()).orElseThrow();
    }

    @Test
    void theCheapestThatIsQuickEnoughWins() {
        GoalSummary summary = answer("{'goal': {'minimize': 'price'}, 'require': {'time': {'max': '5 us'}}}");

        assertThat(summary.best()).containsExactly(1);
        assertThat(summary.decision().headline()).contains("#1", "price 4 and time 4 us");
        assertThat(summary.decision().answers().get(0).runnerUp().index()).isEqualTo(2);
        assertThat(summary.decision().frontier())
                .extracting(Decision.Unbeaten::index)
                .containsExactly(0, 1, 2);
        assertThat(summary.decision().answers().get(0).doubts()).anyMatch(doubt -> doubt.startsWith("Point #0"));
    }

    @Test
    void withNoWinnerTheNearestMissLeads() {
        GoalSummary summary = answer("{'goal': {'minimize': 'price'}, 'require': {'time': {'max': '1 us'}}}");

        assertThat(summary.best()).isEmpty();
        assertThat(summary.decision().met()).isFalse();
        assertThat(summary.decision().headline()).contains("nearest miss is #2", "time is 3 us, against at most 1 us");
    }

    @Test
    void aRunnerUpIsInDoubtOnlyIfTheModelDecidesBetweenThem() {
        assertThat(answer("{'goal': {'minimize': 'time'}}")
                        .decision()
                        .answers()
                        .get(0)
                        .doubts()
                        .get(0))
                .contains("#1", "33% behind");
        assertThat(answer("{'goal': {'minimize': 'price'}}")
                        .decision()
                        .answers()
                        .get(0)
                        .withinError())
                .isFalse();
        assertThat(answer(
                                "{'goal': {'minimize': 'time'}, 'sweep': [{'overrides.network.link.bandwidth': ['1 Gb/s', '100 Gb/s']}]}")
                        .decision()
                        .answers()
                        .get(0)
                        .withinError())
                .isFalse();
    }

    @Test
    void sweptQuantitiesAreComparedByAmountAndGroupsAnsweredApart() {
        assertThat(answer("{'goal': {'maximize': 'overrides.network.link.bandwidth'}}")
                        .best())
                .containsExactly(2);
        assertThat(answer("{'goal': {'maximize': 'price', 'per': ['overrides.network.link.bandwidth']}}")
                        .best())
                .containsExactly(3, 1, 2);
    }

    @Test
    void badGoalsAndPricesAreRefusedWithWhatWouldBeRight() {
        assertThatThrownBy(() -> answer("{'goal': {'minimize': 'cost'}}"))
                .hasMessageContainingAll("/goal/minimize", "time", "price", "overrides.prices.port");
        assertThatThrownBy(() -> answer("{'goal': {'minimize': 'time', 'per': ['bytes']}}"))
                .hasMessageContaining("/goal/per/0");
        assertThatThrownBy(() -> answer("{'goal': {}}")).hasMessageContaining("either minimize or maximize");
        assertThatThrownBy(() -> answer("{'goal': {'minimize': 'machine'}, 'sweep': [{'machine': ['ideal-cluster']}]}"))
                .hasMessageContaining("numbers");
        assertThatThrownBy(() -> answer("{'overrides': {'prices': {'node': -1}}}"))
                .hasMessageContaining("/overrides/prices/node");
    }

    @Test
    void aTieGoesToTheBetterSecondMetric() {
        assertThat(answer("{'goal': {'maximize': 'time'}, 'sweep': [{'overrides.prices.port': [3, 1, 2]}]}")
                        .best())
                .containsExactly(1);
    }

    @Test
    void aGoalOnPriceSaysWhenThereAreNoPrices() {
        assertThat(answer("{'goal': {'minimize': 'price'}, 'sweep': []}")
                        .decision()
                        .headline())
                .contains("overrides.prices");
    }

    @Test
    void trainingIsPricedOnEachRailAndGivesTokensForTheMoney() {
        Point point = run("""
                {"kind": "training", "machine": "hgx-h100",
                 "overrides": {"prices": {"node": 1000, "port": 100, "switchPort": 10, "cable": 1}},
                 "spec": {"model": {"layers": 4, "hidden": 1024, "ffn": 4096, "heads": 8, "kvHeads": 8, "vocabulary": 32000},
                          "gpus": 16, "sequence": 1024, "globalBatch": 16}}""", "{}").points().get(0);

        // Two nodes of eight ports, on one leaf of each rail.
        assertThat(point.metrics())
                .containsEntry("price", 2 * 1000 + 16 * 111.0)
                .containsEntry("tokensPerSecondPerPrice", point.metrics().get("tokensPerSecond") / 3776);
        assertThat(point.warnings()).noneMatch(warning -> warning.contains("no effect"));
    }
}
