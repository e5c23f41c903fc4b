package dev.dryrack.cluster.mpi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.dryrack.cluster.hardware.Cluster;
import dev.dryrack.machine.Machine;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each mechanism on round numbers, worked out on paper. Both fidelities must give the same. */
class CostModelTest {
    /** A link moves 1,000 bytes a microsecond, and a route takes 2 us. A core copies 2,000 and reduces 500. */
    private static final String MACHINE = """
            'network': {'link': {'bandwidth': '1 GB/s', 'latency': '1 us'} %s},
            'node': {'cores': 8, 'sharedMemoryLatency': '0.5 us', 'copyBandwidth': '2 GB/s',
                     'reduceBandwidth': '0.5 GB/s', 'memoryBandwidth': '4 GB/s' %s},
            'mpi': {'network': {'sendOverhead': '3 us', 'receiveOverhead': '4 us', 'eagerLimit': 1000,
                                'rendezvousOverhead': '10 us'},
                    'sharedMemory': {'sendOverhead': '0.1 us', 'receiveOverhead': '0.2 us', 'eagerLimit': 1000}}
            """;

    private static void assertTime(String fidelity, String network, String node, String spec, double expected) {
        double time = Jobs.time(
                Jobs.cluster(Jobs.IDEAL, MACHINE.formatted(network, node)), spec + ", 'fidelity': '" + fidelity + "'");
        assertThat(time).isCloseTo(expected, withinPercentage(1e-4));
    }

    @ParameterizedTest
    @ValueSource(strings = {"flow", "rounds"})
    void anEagerMessageIsCopiedAndALargerOneWaitsForARoundTrip(String fidelity) {
        String pingpong = "'operation': 'pingpong', 'nodes': 2, 'bytes': ";
        assertTime(fidelity, "", "", pingpong + 1000, 3 + 2 + 1 + 4 + 0.5);
        assertTime(fidelity, "", "", pingpong + 2000, 3 + 10 + 3 * 2 + 2 + 4);
    }

    @ParameterizedTest
    @ValueSource(strings = {"flow", "rounds"})
    void withinANodeAnEagerMessageIsCopiedTwice(String fidelity) {
        String pingpong = "'operation': 'pingpong', 'nodes': 1, 'ranksPerNode': 2, 'bytes': ";
        assertTime(fidelity, "", "", pingpong + 1000, 0.1 + 0.5 + 2 * 0.5 + 0.2);
        assertTime(fidelity, "", "", pingpong + 2000, 0.1 + 3 * 0.5 + 1 + 0.2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"flow", "rounds"})
    void ranksShareTheirNodesMemoryUnlessTheirBuffersFitItsCache(String fidelity) {
        String sendrecv = "'operation': 'sendrecv', 'nodes': 1, 'ranksPerNode': 8, 'bytes': 4000";
        assertTime(fidelity, "", "", sendrecv, 1.8 + 8 * 4000 / 4000.0);
        assertTime(fidelity, "", ", 'cache': {'size': 64000, 'bandwidth': '8 GB/s'}", sendrecv, 1.8 + 4);
        assertTime(fidelity, "", ", 'cache': {'size': 32000, 'bandwidth': '8 GB/s'}", sendrecv, 1.8 + 6);
    }

    @ParameterizedTest
    @ValueSource(strings = {"flow", "rounds"})
    void ranksShareTheirNodesPortsAndReducingTakesTime(String fidelity) {
        String allreduce =
                "'operation': 'allreduce', 'algorithm': 'recursive-doubling', 'nodes': 2, 'ranksPerNode': 2, 'bytes': 2000";
        double withinNodes = 1.8 + 1 + 4;
        assertTime(fidelity, "", "", allreduce, withinNodes + 23 + 2 * 2 + 4);
        assertTime(fidelity, ", 'ports': 2", "", allreduce, withinNodes + 23 + 2 + 4);
    }

    @ParameterizedTest
    @ValueSource(strings = {"flow", "rounds"})
    void aPortStartsItsMessagesOneAfterAnother(String fidelity) {
        String barrier = "'operation': 'barrier', 'algorithm': 'recursive-doubling', 'nodes': 2, 'ranksPerNode': 4";
        assertTime(fidelity, ", 'messageRate': '0.1 MHz'", "", barrier, 2 * 0.8 + 3 * 10 + 3 + 2 + 4);
    }

    @ParameterizedTest
    @ValueSource(strings = {"flow", "rounds"})
    void congestionGrowsWithTheNodesThatANodeSendsTo(String fidelity) {
        String alltoall = "'operation': 'alltoall', 'algorithm': 'pairwise', 'nodes': 5, 'bytes': 2000";
        assertTime(fidelity, ", 'congestion': 0.25", "", alltoall, 4 * (23 + 2 * 1.5));
    }

    @ParameterizedTest
    @ValueSource(strings = {"flow", "rounds"})
    void aStreamOfSmallMessagesGoesAtTheReceiversPace(String fidelity) {
        double reply = 3 + 2 + 4;
        assertTime(fidelity, "", "", "'operation': 'stream', 'nodes': 2, 'bytes': 0", 3 + 2 + 64 * 4 + reply);
    }

    /** Four ranks post a message every 3 us, and their port can start six in that time. */
    @ParameterizedTest
    @ValueSource(strings = {"flow", "rounds"})
    void ranksThatShareAPortDoNotWaitForEachOthersWindows(String fidelity) {
        double time = Jobs.time(
                Jobs.cluster(Jobs.IDEAL, MACHINE.formatted(", 'messageRate': '2 MHz'", "")),
                "'operation': 'multistream', 'nodes': 2, 'ranksPerNode': 4, 'bytes': 0, 'fidelity': '" + fidelity
                        + "'");

        double alone = 3 + 2 + 64 * 4 + 9;
        assertThat(time).isBetween(alone, alone + 2 * 3 * 0.5 + 1e-6);
    }

    @ParameterizedTest
    @ValueSource(strings = {"flow", "rounds"})
    void aMessageBetweenHostsPassesTheirCards(String fidelity) {
        String pingpong = "'operation': 'pingpong', 'nodes': 2, 'bytes': 8, 'fidelity': '" + fidelity + "'";
        String card = "'server': {'card': {'latency': '%s us'}}";

        assertThat(Jobs.time(Jobs.cluster("apenet-fermi", card.formatted(8)), pingpong)
                        - Jobs.time(Jobs.cluster("apenet-fermi", card.formatted(5)), pingpong))
                .isCloseTo(3, withinPercentage(1e-4));
    }

    private static double timeWith(String fidelity, String network, String node, String mpi, String spec) {
        Machine machine = Jobs.machine(Jobs.IDEAL)
                .with(Jobs.json(MACHINE.formatted(network, node)))
                .with(Jobs.json("'mpi': {" + mpi + "}"));
        return Jobs.time(machine.as(Cluster.TYPE, ""), spec + ", 'fidelity': '" + fidelity + "'");
    }

    @ParameterizedTest
    @ValueSource(strings = {"flow", "rounds"})
    void theHeadOfALargerMessageIsCopiedAsAnEagerOneIs(String fidelity) {
        assertThat(timeWith(
                        fidelity,
                        "",
                        "",
                        "'network': {'eagerHead': true}",
                        "'operation': 'pingpong', 'nodes': 2, 'bytes': 2000"))
                .isCloseTo(3 + 10 + 3 * 2 + 2 + 4 + 0.5, withinPercentage(1e-4));
    }

    @ParameterizedTest
    @ValueSource(strings = {"flow", "rounds"})
    void aCopiedByteCrossesTheMemoryBusSeveralTimesAndEachCoreAddsToTheCache(String fidelity) {
        String sendrecv = "'operation': 'sendrecv', 'nodes': 1, 'ranksPerNode': 8, 'bytes': 4000";
        assertTime(fidelity, "", ", 'copyTraffic': 3", sendrecv, 1.8 + 3 * 8);
        assertTime(fidelity, "", ", 'cache': {'size': 64000, 'bandwidthPerCore': '1 GB/s'}", sendrecv, 1.8 + 4);
    }

    @ParameterizedTest
    @ValueSource(strings = {"flow", "rounds"})
    void congestionSetsInLateAndHasALimit(String fidelity) {
        String alltoall = "'operation': 'alltoall', 'algorithm': 'pairwise', 'nodes': 5, 'bytes': 2000";
        assertTime(fidelity, ", 'congestion': 0.25, 'congestionFrom': 2", "", alltoall, 4 * (23 + 2 * 1.25));
        assertTime(fidelity, ", 'congestion': 0.25, 'congestionLimit': 0.1", "", alltoall, 4 * (23 + 2 * 1.1));
    }

    @ParameterizedTest
    @ValueSource(strings = {"flow", "rounds"})
    void aPortFetchesTheConnectionsThatItDoesNotHold(String fidelity) {
        // It holds one of four, so three messages in four miss.
        assertThat(timeWith(
                        fidelity,
                        "",
                        "",
                        "'connectionCache': {'connections': 1, 'missTime': '8 us'}",
                        "'operation': 'alltoall', 'algorithm': 'pairwise', 'nodes': 5, 'bytes': 2000"))
                .isCloseTo(4 * (23 + 2 + 6), withinPercentage(1e-4));
    }

    @ParameterizedTest
    @ValueSource(strings = {"flow", "rounds"})
    void brucksAlltoallPaysForEachBlockThatItPacks(String fidelity) {
        String alltoall = "'operation': 'alltoall', 'algorithm': 'bruck', 'nodes': 8, 'bytes': 8";
        // Each of three steps moves four blocks.
        assertThat(timeWith(fidelity, "", "", "'blockOverhead': '1 us'", alltoall)
                        - timeWith(fidelity, "", "", "", alltoall))
                .isCloseTo(3 * 4, withinPercentage(1e-4));
    }
}
