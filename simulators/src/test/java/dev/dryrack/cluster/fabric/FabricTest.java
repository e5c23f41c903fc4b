package dev.dryrack.cluster.fabric;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.dryrack.cluster.copy.CopySpec;
import dev.dryrack.cluster.copy.GpuP2p;
import dev.dryrack.cluster.hardware.Cluster;
import dev.dryrack.cluster.mpi.Jobs;
import dev.dryrack.engine.Route;
import dev.dryrack.kind.Context;
import dev.dryrack.kind.Outcome;
import dev.dryrack.schema.Binder;
import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What must hold because all the models meet the same links. On ideal-cluster a link moves 12,500 bytes a microsecond. */
class FabricTest {
    private static String tree(int nodesPerLeaf, int spines, String more) {
        return "'network': {'congestion': 0, 'topology': {'type': 'fat-tree', 'nodesPerLeaf': %d, 'spines': %d}%s}"
                .formatted(nodesPerLeaf, spines, more);
    }

    private static double time(String machine, String overrides, String spec) {
        return Jobs.time(Jobs.cluster(machine, overrides), spec);
    }

    @ParameterizedTest
    @ValueSource(strings = {"flow", "rounds"})
    void adaptiveRoutingFillsAllSpinesWhereHashesCollide(String fidelity) {
        String spec = "'operation': 'sendrecv', 'nodes': 256, 'bytes': '125 MB', 'placement': 'random', 'fidelity': '"
                + fidelity + "'";

        assertThat(time("ideal-cluster", tree(16, 16, ", 'routing': 'adaptive'"), spec))
                .isCloseTo(10_002, withinPercentage(1e-6));
        assertThat(time("ideal-cluster", tree(16, 16, ", 'routing': 'ecmp'"), spec))
                .isGreaterThan(30_000);
        // Some leaf sends all 16 of its messages over its 4 uplinks.
        assertThat(time("ideal-cluster", tree(16, 4, ", 'routing': 'adaptive'"), spec))
                .isCloseTo(40_002, withinPercentage(1e-6));
    }

    @Test
    void aSpreadMessageTakesEachOrderOfATorussDimensions() {
        Fabric fabric = new Fabric(
                Jobs.cluster(
                        "ideal-cluster",
                        "'network': {'routing': 'adaptive', 'topology': {'type': 'torus', 'dimensions': [4, 4]}}"),
                16,
                1,
                Placement.PACKED);
        Route route = new Route();
        Loads loads = new Loads(fabric);

        assertThat(fabric.connect(0, 0, 5, 0, 0, route)).isEqualTo(2);
        loads.add(route, 25_000);
        assertThat(loads.list())
                .allMatch(load -> load.busyTime() == 1)
                .extracting(load -> load.link().name())
                .containsExactlyInAnyOrder(
                        "node 0 to node 1", "node 1 to node 5", "node 0 to node 4", "node 4 to node 5");
    }

    @Test
    void topOfRackPutsANodesPortsOnOneLeaf() {
        String spec = "'operation': 'pingpong', 'nodes': 4, 'bytes': 0";

        // With rails a leaf has one port of each of 8 nodes, and otherwise all 4 ports of two.
        assertThat(time("ideal-cluster", tree(8, 8, ", 'ports': 4"), spec)).isEqualTo(1);
        assertThat(time("ideal-cluster", tree(8, 8, ", 'ports': 4, 'wiring': 'top-of-rack'"), spec))
                .isEqualTo(2);
        assertThatThrownBy(() -> Jobs.cluster("ideal-cluster", tree(8, 8, ", 'ports': 3, 'wiring': 'top-of-rack'")))
                .hasMessageStartingWith("/overrides/network/wiring");
    }

    @Test
    void aRandomPlacementIsDistinctNodesOfThePoolAndRepeats() {
        Cluster cluster = Jobs.cluster("ideal-cluster", "");
        Fabric fabric = new Fabric(cluster, 50, 1, new Placement(Placement.Policy.RANDOM, 7, 80));
        Fabric again = new Fabric(cluster, 50, 1, new Placement(Placement.Policy.RANDOM, 7, 80));
        List<Integer> places = IntStream.range(0, 50).mapToObj(fabric::placeOf).toList();

        assertThat(places).doesNotHaveDuplicates().allMatch(place -> place < 80).anyMatch(place -> place >= 50);
        assertThat(IntStream.range(0, 50).mapToObj(again::placeOf)).isEqualTo(places);
        assertThatThrownBy(() -> new Fabric(cluster, 50, 1, new Placement(Placement.Policy.RANDOM, 7, 49)))
                .hasMessageStartingWith("/spec/pool");
    }

    @Test
    void parallelGlobalLinksCount() {
        String dragonfly =
                "'network': {'congestion': 0, 'topology': {'type': 'dragonfly', 'nodesPerRouter': 16, 'routersPerGroup': 1, 'globalLinks': %d}}";
        String spec =
                "'operation': 'alltoall', 'algorithm': 'pairwise', 'memory': 'device', 'nodes': 32, 'bytes': '1 GB'";

        // 15 steps stay in a group. In the other 16, all 16 nodes of a group share its global links.
        assertThat(time("hgx-h100", dragonfly.formatted(1), spec) / time("hgx-h100", dragonfly.formatted(4), spec))
                .isCloseTo((15 + 16 * 16.0) / (15 + 16 * 4), withinPercentage(0.1));
    }

    @Test
    void mpiOnGpuBuffersAndNcclMeetTheSameSpines() {
        String spec = "'operation': 'alltoall', 'nodes': 16, 'ranksPerNode': 1, 'bytes': '1 GB', ";
        double uplink = 8 * 8 * 1e9 / (50_000 * 0.98);

        // Eight nodes send to the eight of the other leaf. MPI's pairwise steps within a leaf come on top.
        assertThat(time("hgx-h100", tree(8, 1, ""), spec + "'memory': 'device'"))
                .isCloseTo(uplink * 71 / 64, withinPercentage(0.1));
        assertThat(time("hgx-h100", tree(8, 1, ""), spec + "'library': 'nccl'")).isCloseTo(uplink, withinPercentage(2));
    }

    @Test
    void aHostBeyondTheTorusIsNamed() {
        assertThatThrownBy(() -> time(
                        "extoll-booster",
                        "'network': {'topology': {'dimensions': [2, 2, 2]}}",
                        "'operation': 'barrier', 'nodes': 8"))
                .hasMessageStartingWith("/overrides/server/remoteHosts");
    }

    @ParameterizedTest
    @CsvSource({
        "hgx-h100, 2, peer",
        "hgx-h100, 2, staged",
        "apenet-fermi, 2, peer",
        "apenet-fermi, 2, staged",
        "hgx-a100, 1, peer",
        "pcie4-server, 1, staged"
    })
    void anMpiMessageTakesWhatTheSameCopyDoes(String machine, int nodes, String path) {
        Cluster bare = Jobs.cluster(machine, "'mpi': null, 'network': {'headerBytes': 0}");
        for (int bytes : List.of(0, 1 << 12, 1 << 20, 1 << 26)) {
            CopySpec copy = Binder.read(
                    CopySpec.class,
                    Jobs.json("'source': 'gpu0', 'destination': '%s', 'path': '%s', 'bytes': %d"
                            .formatted(nodes == 1 ? "gpu1" : "node1/gpu0", path, bytes)),
                    "");
            double message = Jobs.time(
                    bare,
                    "'operation': 'pingpong', 'memory': 'device', 'nodes': %d, 'ranksPerNode': %d, 'path': '%s', 'bytes': %d"
                            .formatted(nodes, 3 - nodes, path, bytes));

            assertThat(message)
                    .as("%d bytes", bytes)
                    .isCloseTo(new GpuP2p().simulate(bare, copy, Context.PLAIN).metric("time"), withinPercentage(15));
        }
    }

    @Property(tries = 250, seed = "8", edgeCases = EdgeCasesMode.NONE)
    void betterHardwareIsNeverSlowerAndNoTimeBeatsItsBusiestLink(
            @ForAll @IntRange(max = 5) int improvement,
            @ForAll @IntRange(max = 2) int library,
            @ForAll @IntRange(max = 4) int operation,
            @ForAll @IntRange(min = 2, max = 9) int nodes,
            @ForAll @IntRange(min = 1, max = 8) int ranksPerNode,
            @ForAll @IntRange(min = 3, max = 28) int power) {
        String worse = tree(4, 1, ", 'routing': 'adaptive'");
        String better = List.of(
                        tree(4, 3, ", 'routing': 'adaptive'"),
                        tree(4, 1, ", 'routing': 'adaptive', 'link': {'bandwidth': '800 Gb/s'}"),
                        tree(4, 1, ", 'routing': 'adaptive', 'link': {'latency': '0.1 us'}"),
                        tree(4, 1, ", 'routing': 'adaptive', 'ports': 9"),
                        worse + ", 'server': {'pcie': {'generation': 6}}",
                        worse + ", 'server': {'nvlink': {'bandwidth': '50 GB/s'}}")
                .get(improvement);
        String spec = "'operation': '%s', 'nodes': %d, 'ranksPerNode': %d, 'totalBytes': %d, %s"
                .formatted(
                        List.of("allreduce", "allgather", "alltoall", "bcast", "sendrecv")
                                .get(operation),
                        nodes,
                        ranksPerNode,
                        1 << power,
                        List.of("'library': 'nccl'", "'memory': 'device', 'fidelity': 'rounds'", "'fidelity': 'rounds'")
                                .get(library));
        Outcome before = Jobs.run(Jobs.cluster("hgx-h100", worse), spec);

        assertThat(time("hgx-h100", better, spec)).isLessThanOrEqualTo(before.metric("time") * 1.001);
        assertThat(before.details().at("/busiestLink/busyTime").asDouble(0))
                .isLessThanOrEqualTo(before.metric("time") * 1.000001);
    }
}
