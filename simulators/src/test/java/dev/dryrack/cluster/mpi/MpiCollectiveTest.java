package dev.dryrack.cluster.mpi;

import static dev.dryrack.cluster.mpi.Jobs.GENERIC;
import static dev.dryrack.cluster.mpi.Jobs.IDEAL;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.dryrack.kind.Context;
import dev.dryrack.kind.InputFiles;
import dev.dryrack.kind.Outcome;
import dev.dryrack.kind.Share;
import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.schema.Json;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class MpiCollectiveTest {
    private static final String RING = "'operation': 'allreduce', 'algorithm': 'ring', 'nodes': 8, 'bytes': 50000";

    @ParameterizedTest
    @ValueSource(strings = {"flow", "rounds"})
    void aRingExplainsItself(String fidelity) {
        Outcome outcome = Jobs.run(IDEAL, RING + ", 'fidelity': '" + fidelity + "'");

        // 14 steps, each of two links at 0.5 us, and 6,250 bytes at 12,500 a microsecond.
        assertThat(outcome.breakdown()).containsExactly(new Share("latency", 14), new Share("bandwidth", 7));
        assertThat(outcome.bottleneck()).isEqualTo("latency: 14 steps");
        assertThat(outcome.bound().time()).isEqualTo(1 + 7);
        assertThat(outcome.metric("algorithmBandwidth")).isCloseTo(50 / 21.0, within(1e-9));
        assertThat(outcome.metric("busBandwidth")).isCloseTo(50 / 21.0 * 14 / 8, within(1e-9));
    }

    @Test
    void anOversubscribedTreeNamesItsBusiestLink() {
        Outcome outcome = Jobs.run(
                Jobs.cluster(IDEAL, "'network': {'topology': {'type': 'fat-tree', 'nodesPerLeaf': 8, 'spines': 1}}"),
                "'operation': 'alltoall', 'algorithm': 'pairwise', 'nodes': 16, 'bytes': '10 MB'");

        // 8 steps at an eighth of the rate, and 7 within the leaves.
        assertThat(outcome.bottleneck()).isEqualTo("shared links: leaf 0 to spine 0 is busy 90% of the time");
    }

    @Test
    void theTraceHasEachStepOfEachRank() {
        JsonNode trace =
                Json.parse(Jobs.run(IDEAL, RING).artifacts().get(0).content().get());

        List<JsonNode> spans = trace.get("traceEvents")
                .valueStream()
                .filter(event -> event.has("dur"))
                .toList();
        assertThat(spans).hasSize(8 * 14).allMatch(span -> span.get("dur").asDouble() == 1.5);
        assertThat(spans.get(spans.size() - 1).get("ts").asDouble()).isEqualTo(19.5);
    }

    @Test
    void totalBytesCountsAllRanksBlocks() {
        String allgather = "'operation': 'allgather', 'nodes': 8, ";

        assertThat(Jobs.run(IDEAL, allgather + "'totalBytes': 8000").metrics())
                .isEqualTo(Jobs.run(IDEAL, allgather + "'bytes': 1000").metrics());
    }

    @Test
    void streamsAddUpBothWaysAndAFetchIsARoundTrip() {
        // A link carries 12.5 GB/s each way, and a message crosses two of 0.5 us.
        String large = "'nodes': 2, 'bytes': '64 MiB', 'operation': ";

        assertThat(Jobs.run(IDEAL, large + "'bistream'").metric("bandwidth")).isCloseTo(25, within(0.01));
        assertThat(Jobs.run(IDEAL, large + "'multistream', 'ranksPerNode': 4").metric("bandwidth"))
                .isCloseTo(12.5, within(0.01));
        assertThat(Jobs.run(IDEAL, "'operation': 'fetch', 'library': 'verbs', 'nodes': 2, 'bytes': 12500")
                        .metric("time"))
                .isCloseTo(3, within(1e-9));
    }

    @Test
    void aStreamOfLargeMessagesFillsTheLink() {
        Outcome outcome = Jobs.run(IDEAL, "'operation': 'stream', 'nodes': 2, 'bytes': 125000");

        assertThat(outcome.metric("bandwidth")).isCloseTo(12.5 * 640 / 642, within(1e-6));
    }

    @Test
    void oneRankTakesNoTimeAndHasNoBandwidth() {
        Outcome outcome = Jobs.run(IDEAL, "'operation': 'allreduce', 'nodes': 1, 'bytes': 8");

        assertThat(outcome.metrics().values()).containsExactly(0.0, 0.0);
    }

    @ParameterizedTest
    @CsvSource({
        "allreduce, 8, 2048, two-level",
        "allreduce, 8, 2049, rabenseifner",
        "allgather, 8, 64, recursive-doubling",
        "allgather, 6, 64, bruck",
        "allgather, 6, 65536, ring",
        "alltoall, 4, 8, linear",
        "alltoall, 8, 8, bruck"
    })
    void autoFollowsTheMachinesRulesAndSaysWhatItChose(String operation, int nodes, int bytes, String expected) {
        Outcome outcome = Jobs.run(
                GENERIC + "@1", "'operation': '%s', 'nodes': %s, 'bytes': %s".formatted(operation, nodes, bytes));

        assertThat(outcome.details().get("algorithm").asString()).isEqualTo(expected);
        assertThat(outcome.bottleneck()).endsWith("(" + expected + ")");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            ideal-cluster       | 'operation': 'bcast', 'algorithm': 'ring', 'nodes': 4, 'bytes': 8     | /spec/algorithm    | auto, binomial, linear
            ideal-cluster       | 'operation': 'reduce', 'algorithm': 'offload', 'nodes': 4, 'bytes': 8 | /spec/algorithm    | no offload unit
            fpga-reduce-cluster | 'operation': 'gather', 'algorithm': 'offload', 'nodes': 4, 'bytes': 8 | /spec/algorithm    | auto, binomial, linear
            fpga-reduce-cluster | 'operation': 'barrier', 'nodes': 65                                   | /spec/nodes        | 1 to 64 nodes
            generic-cluster     | 'operation': 'barrier', 'nodes': 2, 'ranksPerNode': 129               | /spec/ranksPerNode | 1 to 128 ranks
            ideal-cluster       | 'operation': 'pingpong', 'nodes': 1, 'bytes': 8                       | /spec/nodes        | two ranks
            ideal-cluster       | 'operation': 'bcast', 'nodes': 2                                      | /spec/bytes        | needs a size
            ideal-cluster       | 'operation': 'bcast', 'nodes': 2, 'bytes': 1, 'totalBytes': 1         | /spec/totalBytes   | not both
            ideal-cluster       | 'operation': 'barrier', 'nodes': 2000000, 'fidelity': 'flow'          | /spec/fidelity     | use rounds
            ideal-cluster       | 'operation': 'bcast', 'algorithm': 'pipeline', 'nodes': 2, 'bytes': '1 PiB' | /spec/segmentBytes | at most
            """)
    void aRefusalPointsAtTheFieldAndSaysWhatWouldWork(String machine, String spec, String pointer, String advice) {
        assertThatThrownBy(
                        () -> new MpiCollective().estimate(Jobs.cluster(machine, ""), Jobs.spec(spec), InputFiles.NONE))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageStartingWith(pointer + ":")
                .hasMessageContaining(advice);
    }

    @Test
    void aRuleMustNameAnAlgorithmOfItsOperation() {
        assertThatThrownBy(() -> Jobs.cluster(IDEAL, "'algorithms': {'bcast': [{'algorithm': 'bruck'}]}"))
                .hasMessageStartingWith("/overrides/algorithms/bcast/0/algorithm:");
    }

    @Test
    void anInputWithNoEffectIsNamed() {
        assertThat(Jobs.run(GENERIC, "'operation': 'barrier', 'nodes': 4, 'bytes': 8, 'segmentBytes': 8")
                        .warnings())
                .extracting(warning -> warning.substring(0, warning.indexOf(" had no effect")))
                .containsExactly("the size", "segmentBytes");
    }

    @ParameterizedTest
    @ValueSource(strings = {"flow", "rounds"})
    void cancellingStopsTheRun(String fidelity) {
        CollectiveSpec spec =
                Jobs.spec("'operation': 'alltoall', 'nodes': 9999, 'bytes': 999, 'fidelity': '" + fidelity + "'");

        assertThatThrownBy(() -> new MpiCollective()
                        .simulate(Jobs.cluster(IDEAL, ""), spec, new Context(InputFiles.NONE, () -> true)))
                .isInstanceOf(CancellationException.class);
    }
}
