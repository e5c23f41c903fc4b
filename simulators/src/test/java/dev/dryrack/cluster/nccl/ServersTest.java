package dev.dryrack.cluster.nccl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.dryrack.cluster.hardware.Nccl;
import dev.dryrack.cluster.mpi.Jobs;
import dev.dryrack.kind.Outcome;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a mesh, a rack, a PCIe box and EFA each do to NCCL. */
class ServersTest {
    private static final String HUGE_RING = "'operation': 'allreduce', 'algorithm': 'ring', 'totalBytes': '1 TiB', ";

    /** With these, only the links are left. */
    private static final String BARE = "'simple': {'chunkOverhead': '0 us'}, 'copyBandwidth': '1 PB/s'";

    private static Outcome run(String machine, String overrides, String spec) {
        return Jobs.run(Jobs.cluster(machine, overrides), "'library': 'nccl', " + spec);
    }

    private static double bus(String machine, String nccl, String spec) {
        return run(machine, "'nccl': {" + BARE + nccl + "}", HUGE_RING + spec).metric("busBandwidth");
    }

    private static Nccl costs(String machine) {
        return Jobs.cluster(machine, "").nccl();
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 3, 4, 5, 6, 7, 8})
    void onAMeshEachFurtherGpuBringsALink(int gpus) {
        assertThat(bus("mi300x-server", "", "'nodes': 1, 'ranksPerNode': " + gpus))
                .isCloseTo((gpus - 1) * 48 * costs("mi300x-server").nvlinkEfficiency(), withinPercentage(0.1));
    }

    @Test
    void betweenNodesOneOfEightHopsLeavesTheMesh() {
        assertThat(bus("mi300x-server", "", "'nodes': 2"))
                .isCloseTo(bus("mi300x-server", "", "'nodes': 1") * 8 / 7, withinPercentage(0.1));
    }

    @Test
    void aRackUsesTheNetworkOnlyFromItsNineteenthNode() {
        String alltoall = "'operation': 'alltoall', 'totalBytes': '8 GiB', 'nodes': ";

        assertThat(run("gb200-nvl72", "", alltoall + 18).bottleneck()).contains("NVLink");
        // Half of what each GPU sends leaves by its port of 49 GB/s.
        assertThat(run("gb200-nvl72", "", alltoall + 36).metric("algorithmBandwidth"))
                .isCloseTo(2 * 49, withinPercentage(3));
    }

    @Test
    void aPcieBoxGoesThroughHostMemoryEvenWithPeerAccess() {
        double link = 16 * 2 * (128.0 / 130) * 128 / (128 + 24);
        Nccl nccl = costs("l40s-server");

        assertThat(bus("l40s-server", "", "'nodes': 1")).isCloseTo(link * nccl.hostEfficiency(), withinPercentage(0.1));
        assertThat(bus("l40s-server", ", 'peerThroughRoots': true", "'nodes': 1"))
                .isCloseTo(link * nccl.pcieEfficiency(), withinPercentage(0.1));
        assertThat(bus("rtx4090-server", ", 'peerThroughRoots': true", "'nodes': 1"))
                .isCloseTo(link * nccl.hostEfficiency(), withinPercentage(0.1));
    }

    @Test
    void efaAddsItsLatencyToEachHopBetweenNodes() {
        String twoHops = "'operation': 'allreduce', 'algorithm': 'ring', 'nodes': 2, 'ranksPerNode': 1, 'bytes': 8";
        String efa = "'server': {'transport': 'efa', 'card': {'efaLatency': '30 us'}}";

        assertThat(run("hgx-h100", efa, twoHops).metric("time")
                        - run("hgx-h100", "", twoHops).metric("time"))
                .isCloseTo(60, within(1e-6));
    }

    @Test
    void aCardThatDoesNotOrderItsWritesLeavesOnlySimple() {
        String small = "'operation': 'allreduce', 'bytes': 8, 'nodes': ";

        assertThat(run("aws-p4d", "", small + 1).details().get("protocol").asString())
                .isEqualTo("ll");
        assertThat(run("aws-p4d", "", small + 2).details().get("protocol").asString())
                .isEqualTo("simple");
    }

    @ParameterizedTest
    @CsvSource({"8, 64, 4", "8, 128, 8", "8, 256, 16", "8, 4096, 32", "4, 64, 8", "2, 64, 16"})
    void aPeerGetsItsShareOfThirtyTwoChannelsAndMoreForPartsOverSixteenMebibytes(
            int gpus, int mebibytes, int channels) {
        String spec =
                "'operation': 'sendrecv', 'nodes': 1, 'ranksPerNode': %d, 'bytes': '%d MiB'".formatted(gpus, mebibytes);

        assertThat(run("hgx-h100", "", spec).details().get("channels").asInt()).isEqualTo(channels);
    }
}
