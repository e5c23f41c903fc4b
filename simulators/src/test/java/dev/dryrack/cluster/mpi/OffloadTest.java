package dev.dryrack.cluster.mpi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.dryrack.cluster.hardware.Cluster;
import dev.dryrack.kind.Outcome;
import dev.dryrack.schema.Json;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OffloadTest {
    /**
     * A chunk of 100 bytes needs 1 us to be copied, 0.1 us on a link and 0.5 us to enter a core, whose pipeline adds
     * 0.2 us. A link's latency is 0.5 us, and a hand-over 2 us.
     */
    private static Cluster machine(String tree, String topology) {
        return machine(tree, topology, "'buffer': 200, 'chunk': 100");
    }

    private static Cluster machine(String tree, String topology, String buffer) {
        return Jobs.cluster(Jobs.IDEAL, """
                'network': {'link': {'bandwidth': '1 GB/s'}, 'topology': {%s}},
                'offload': {'tree': '%s', 'handOver': '2 us', 'hostBandwidth': '100 MB/s', 'clock': '100 MHz',
                            'width': 2, 'pipelineStages': 20, %s}
                """.formatted(topology, tree, buffer));
    }

    private static Outcome run(String tree, String operation, String size) {
        return Jobs.run(
                machine(tree, ""), "'algorithm': 'offload', 'nodes': 4, 'operation': '" + operation + "', " + size);
    }

    /** Each has 6 us at the two ends. A core with n inputs takes 0.5 n + 0.2, and a route between nodes 1.1. */
    @ParameterizedTest
    @CsvSource({
        "linear, 12.9", // three routes, and three cores of 1.2
        "binomial, 11.1", // two routes, a core of 1.2 and one of 1.7
        "star, 9.5", // three chunks on one link, 1.3, and a core of 2.2
        "switches, 9.4" // one link up and one down, 0.6 each, and a core of 2.2
    })
    void oneChunkClimbsTheTree(String tree, double expected) {
        assertThat(run(tree, "reduce", "'bytes': 100").metric("time")).isCloseTo(expected, within(1e-9));
    }

    @Test
    void furtherChunksFollowAtThePaceOfTheSlowestStage() {
        Outcome star = run("star", "reduce", "'bytes': 10100");
        Outcome linear = run("linear", "reduce", "'bytes': 10100");

        // Two chunks are out at a time, each for a round trip, its time on the wire and the core's time.
        assertThat(star.metric("time")).isCloseTo(9.5 + 100 * (2 + 0.1 + 2.2) / 2, within(1e-9));
        assertThat(linear.metric("time")).isCloseTo(12.9 + 100 * (2 + 0.1 + 1.2) / 2, within(1e-9));
        assertThat(linear.bottleneck()).startsWith("buffer:");
    }

    @Test
    void aBufferOfManyChunksLeavesTheCoreAsTheLimit() {
        Cluster star = machine("star", "", "'buffer': 1000, 'chunk': 100");

        assertThat(Jobs.time(star, "'algorithm': 'offload', 'nodes': 4, 'operation': 'reduce', 'bytes': 10100"))
                .isCloseTo(9.5 + 100 * 4 * 0.5, within(1e-9));
    }

    @Test
    void aLargerBufferDoesNoHarm() {
        double last = Double.POSITIVE_INFINITY;
        for (int buffer = 512; buffer <= 128 << 10; buffer *= 4) {
            double time = Jobs.time(
                    Jobs.cluster("fpga-reduce-cluster", "'offload': {'buffer': " + buffer + "}"),
                    "'operation': 'reduce', 'nodes': 32, 'bytes': '64 KiB'");
            assertThat(time).isLessThanOrEqualTo(last);
            last = time;
        }
    }

    @Test
    void anAllreduceAndABarrierComeBackDown() {
        assertThat(run("linear", "allreduce", "'bytes': 100").metric("time")).isCloseTo(12.9 + 3 * 1.1, within(1e-9));
        // No data: two hand-overs, two links, and one cycle for each of four inputs before the pipeline.
        assertThat(run("switches", "barrier", "'repetitions': 10").metric("time"))
                .isCloseTo(10 * (4 + 1 + 0.24), within(1e-9));
    }

    @Test
    void reductionsInARowOverlapUntilTheRootIsTheLimit() {
        assertThat(run("linear", "reduce", "'bytes': 100, 'repetitions': 11").metric("time"))
                .isCloseTo(12.9 + 10 * (6 + 1.2), within(1e-9));
    }

    @Test
    void aFatTreeReducesInItsLeavesAndThenInASpine() {
        Cluster cluster = machine("switches", "'type': 'fat-tree', 'nodesPerLeaf': 4, 'spines': 2");

        Outcome outcome =
                Jobs.run(cluster, "'algorithm': 'offload', 'nodes': 8, 'operation': 'allreduce', 'bytes': 100");

        assertThat(outcome.metric("time")).isCloseTo(6 + 4 * 0.6 + 2.2 + 1.2, within(1e-9));
        assertThat(Json.parse(outcome.artifacts().get(0).content().get()).findValuesAsString("name"))
                .contains("switch 2", "combine");
    }

    @Test
    void aTorusHasNoSwitchesToReduceIn() {
        Cluster torus = machine("switches", "'type': 'torus', 'dimensions': [4]");

        assertThatThrownBy(() -> Jobs.run(torus, "'algorithm': 'offload', 'nodes': 4, 'operation': 'barrier'"))
                .hasMessageContaining("binomial, star, linear");
    }

    @Test
    void theCoreBeatsTheXeonsOnSmallDataAndTheGainFades() {
        assertThat(gain(8)).isBetween(2.0, 800.0);
        assertThat(gain(1024)).isBetween(2.0, gain(8));
        assertThat(gain(1 << 20)).isLessThan(2);
    }

    private static double gain(int bytes) {
        String spec = "'operation': 'reduce', 'nodes': 32, 'bytes': " + bytes;
        return Jobs.run("gige-xeon-cluster", spec).metric("time")
                / Jobs.run("fpga-reduce-cluster", spec).metric("time");
    }
}
