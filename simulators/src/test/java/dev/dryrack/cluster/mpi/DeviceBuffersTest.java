package dev.dryrack.cluster.mpi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.dryrack.cluster.collective.Operation;
import dev.dryrack.cluster.hardware.Cluster;
import dev.dryrack.kind.Outcome;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class DeviceBuffersTest {
    private static final String STREAM = "'operation': 'stream', 'memory': 'device', 'bytes': '1 GiB', ";

    @Test
    void aStreamWithinANodeRunsAtTheRateOfNvLink() {
        Outcome outcome = Jobs.run("hgx-a100", STREAM + "'nodes': 1, 'ranksPerNode': 2");

        assertThat(outcome.metric("bandwidth")).isCloseTo(12 * 25 * 0.918, withinPercentage(0.1));
        assertThat(outcome.bottleneck()).contains("NVLink gpu0");
    }

    @Test
    void aStreamBetweenNodesGetsOnePortUnlessItIsStaged() {
        Outcome peer = Jobs.run("hgx-a100", STREAM + "'nodes': 2");
        Outcome staged = Jobs.run("hgx-a100", STREAM + "'nodes': 2, 'path': 'staged'");

        assertThat(peer.metric("bandwidth")).isCloseTo(25 * 0.98, withinPercentage(0.1));
        // Into the host and out again over one uplink of 26.5 GB/s.
        assertThat(staged.metric("bandwidth")).isCloseTo(26.5 / 2, withinPercentage(2));
        assertThat(staged.details().get("path").asString()).isEqualTo("staged");
    }

    @Test
    void stagingASmallMessageCostsTwoCopiesLessTheWaitForTheGpu() {
        String ping = "'operation': 'pingpong', 'memory': 'device', 'nodes': 2, 'bytes': 0, 'path': ";
        Cluster cluster = Jobs.cluster("apenet-fermi", "'server': {'pcie': {'latency': '0 us'}}");

        assertThat(Jobs.time(cluster, ping + "'staged'") - Jobs.time(cluster, ping + "'peer'"))
                .isCloseTo(2 * 5 - 1.8, within(1e-9));
    }

    @ParameterizedTest
    // In a bistream both ends are busy posting throughout, which hides the path.
    @EnumSource(value = Operation.class, mode = EnumSource.Mode.EXCLUDE, names = "BISTREAM")
    void everyOperationIsQuickerWithoutHosts(Operation operation) {
        String spec = "'operation': '" + operation + "', 'memory': 'device', 'nodes': 12, 'bytes': 512";

        assertThat(Jobs.run("extoll-booster", spec).metric("time"))
                .isPositive()
                .isLessThan(Jobs.run("phi-host-cluster", spec).metric("time"));
    }
}
