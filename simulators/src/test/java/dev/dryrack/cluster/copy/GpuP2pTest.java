package dev.dryrack.cluster.copy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.dryrack.cluster.mpi.Jobs;
import dev.dryrack.kind.Context;
import dev.dryrack.kind.Outcome;
import dev.dryrack.kind.Share;
import dev.dryrack.schema.Binder;
import dev.dryrack.schema.InvalidInputException;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GpuP2pTest {
    /** 16 lanes of 16 GT/s at 128b/130b, and 128 bytes of data in every 152. In GB/s. */
    private static final double GEN4 = 16 * 16 / 8.0 * 128 / 130 * 128 / 152;

    private static final String REMOTE = "'source': 'gpu0', 'destination': 'node1/gpu0'";

    private static Outcome copy(String machine, String overrides, String spec) {
        return new GpuP2p()
                .simulate(
                        Jobs.cluster(machine, overrides),
                        Binder.read(CopySpec.class, Jobs.json(spec), "/spec"),
                        Context.PLAIN);
    }

    private static double rate(String machine, String overrides, String spec) {
        return copy(machine, overrides, spec + ", 'bytes': '64 GiB'").metric("bandwidth");
    }

    private static String between(int source, int destination) {
        return "'source': 'gpu" + source + "', 'destination': 'gpu" + destination + "'";
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            ""                                                          | 1    | PCIe gpu0 to root0
            'pcie': {'generation': 3}                                   | 0.5  | PCIe gpu0 to root0
            'devices': {'gpu2': {'lanes': 4}}                           | 0.25 | PCIe root2 to gpu2
            'devices': {'gpu1': {'lanes': 4}}                           | 1    | PCIe gpu0 to root0
            'acs': true                                                 | 0.5  | gpu0's peer traffic through root0
            'iommu': true                                               | 0.35 | gpu0's peer traffic through root0
            'host': {'peerEfficiency': 0.8}                             | 0.8  | gpu0's peer traffic through root0
            'host': {'peerAcrossSockets': '2.6533 GB/s'}                | 0.1  | peer traffic from socket0 to socket1
            """)
    void aPeerCopyOverPcieGetsItsNarrowestLinkAndNamesIt(String server, double share, String link) {
        Outcome outcome = copy("pcie4-server", "'server': {" + server + "}", between(0, 2) + ", 'bytes': '64 GiB'");

        assertThat(outcome.metric("bandwidth")).isCloseTo(GEN4 * share, withinPercentage(0.01));
        assertThat(outcome.bottleneck()).contains(link);
    }

    @Test
    void nvlinkAddsItsLinksAndLosesSomeToTheOtherDirection() {
        double oneWay = 12 * 25 * 0.918;

        assertThat(rate("hgx-a100", "", between(0, 7))).isCloseTo(oneWay, withinPercentage(0.01));
        assertThat(rate("hgx-a100", "", between(0, 7) + ", 'direction': 'both-ways'"))
                .isCloseTo(2 * 0.94 * oneWay, withinPercentage(0.01));
        assertThat(rate("hgx-a100", "'server': {'devices': {'gpu7': {'nvlinks': 3}}}", between(0, 7)))
                .isCloseTo(oneWay / 4, withinPercentage(0.01));
    }

    @Test
    void aStagedCopyTakesOneTurnMoreThanItHasChunks() {
        String overlapping = "'server': {'pcie': {'latency': '0 us'}}";
        double turn = 7.5 + (1 << 20) / GEN4 / 1e3;

        Outcome outcome = copy("pcie4-server", overlapping, between(0, 1) + ", 'path': 'staged', 'bytes': '10 MiB'");

        assertThat(outcome.metric("time")).isCloseTo(11 * turn, withinPercentage(1e-6));
    }

    @Test
    void gpusBehindOneSwitchShareItsUplinkWhenTheyStage() {
        String noOverhead = "'server': {'peerAccess': false, 'host': {'staging': {'overhead': '0 us'}}}";

        assertThat(rate("hgx-a100", noOverhead, between(0, 2))).isCloseTo(GEN4, withinPercentage(1));
        assertThat(rate("hgx-a100", noOverhead, between(0, 1))).isCloseTo(GEN4 / 2, withinPercentage(1));
    }

    @Test
    void oneCopyEngineServesOneDirectionAtATime() {
        String both = "'source': 'host', 'destination': 'gpu0', 'direction': 'both-ways'";

        assertThat(rate("pcie4-server", "", both)).isCloseTo(2 * GEN4, withinPercentage(0.01));
        assertThat(rate("pcie4-server", "'server': {'gpu': {'copyEngines': 1}}", both))
                .isCloseTo(GEN4, withinPercentage(0.01));
    }

    @Test
    void theCardReadsAWindowAtATime() {
        String window = "'server': {'card': {'reader': {'window': 4096, 'protocol': '%s'}}}";
        String peer = REMOTE + ", 'path': 'peer'";

        assertThat(rate("apenet-fermi", window.formatted("peer"), peer))
                .isCloseTo(4.096 / (2.3 + 1.8 + 4.096 / 1.5), withinPercentage(0.01));
        assertThat(rate("apenet-fermi", window.formatted("bar1"), peer))
                .isCloseTo(4.096 / (2.3 + 1.8 + 4.096 / 0.15), withinPercentage(0.01));
    }

    @Test
    void stagingWinsOnLargeMessagesOnlyBecauseOfTheWindowSwitch() {
        String free = "'server': {'card': {'receiver': {'windowSwitch': '0 us'}}}";

        assertThat(chosenPath("", "32")).isEqualTo("peer");
        assertThat(chosenPath("", "4 MiB")).isEqualTo("staged");
        assertThat(chosenPath(free, "4 MiB")).isEqualTo("peer");
    }

    private static String chosenPath(String overrides, String bytes) {
        return copy("apenet-fermi", overrides, REMOTE + ", 'bytes': '" + bytes + "'")
                .details()
                .get("path")
                .asString();
    }

    @Test
    void aSmallMessageTakesTheOtherEngine() {
        double links = 4 * 0.15 + 0.06;

        assertThat(copy("extoll-booster", "", REMOTE + ", 'bytes': 100").metric("time"))
                .isCloseTo(links + 0.3 + 0.1, within(1e-9));
        assertThat(copy("extoll-booster", "", REMOTE + ", 'bytes': 129").metric("time"))
                .isCloseTo(links + 0.55, within(0.02));
    }

    @Test
    void anAcceleratorIsReachedFromTheHostThatItIsAssignedTo() {
        String hosts = "'server': {'remoteHosts': [{'entry': 0, 'nodes': 1}, {'entry': 5, 'nodes': 2}]}";

        Outcome outcome =
                copy("extoll-booster", hosts, "'source': 'node2/host', 'destination': 'node2/gpu0', 'bytes': 4096");

        assertThat(outcome.details().get("links").findValuesAsString("name"))
                .containsExactlyInAnyOrder(
                        "host 1 to node 5",
                        "node 5 to node 4",
                        "node 4 to node 3",
                        "node 3 to node 2",
                        "PCIe node2/port0 to root0",
                        "PCIe node2/root0 to gpu0");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            pcie4-server   | ""                      | gpu4       | auto   | /spec/destination | gpu0 to gpu3
            pcie4-server   | ""                      | cpu0       | auto   | /spec/destination | node1/gpu0
            pcie4-server   | 'peerAccess': false     | gpu1       | peer   | /spec/path        | auto, staged
            hgx-h100       | 'gpuDirectRdma': false  | node1/gpu1 | peer   | /spec/path        | gpuDirectRdma
            hgx-h100       | 'devices': {'gpu8': {}} | gpu1       | auto   | /overrides/server/devices/gpu8 | gpu7
            hgx-h100       | 'gpus': ['a/b', 'c/b']  | gpu1       | auto   | /overrides/server/gpus/1 | somewhere else
            apenet-fermi   | ""                      | node64/gpu0 | auto  | /spec/destination | 64 nodes
            extoll-booster | ""                      | node1/gpu0 | staged | /spec/path        | no host memory
            """)
    void whatTheMachineLacksIsRefusedWithWhatItHas(
            String machine, String server, String destination, String path, String pointer, String words) {
        String spec = "'source': 'gpu0', 'destination': '%s', 'path': '%s', 'bytes': 8".formatted(destination, path);

        assertThatThrownBy(() -> copy(machine, "'server': {" + server + "}", spec))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining(pointer)
                .hasMessageContaining(words);
    }

    @Property(tries = 150, seed = "4")
    void theBreakdownAddsUpAndNoCopyBeatsItsBound(
            @ForAll @IntRange(max = 5) int machine,
            @ForAll @IntRange(max = 40) int power,
            @ForAll @IntRange(max = 3) int node,
            @ForAll boolean toHost,
            @ForAll boolean bothWays) {
        String name = List.of("dgx-2", "hgx-b300", "pcie4-server", "apenet-fermi", "extoll-booster", "phi-host-cluster")
                .get(machine);
        Outcome outcome = copy(
                name,
                "",
                "'source': 'gpu0', 'destination': 'node%d/%s', 'bytes': %d, 'direction': '%s'"
                        .formatted(
                                node, toHost ? "host" : "gpu0", (1L << power) - 1, bothWays ? "both-ways" : "one-way"));

        assertThat(outcome.breakdown().stream().mapToDouble(Share::time).sum())
                .isCloseTo(outcome.metric("time"), withinPercentage(1e-6));
        assertThat(outcome.bound() == null ? 1 : outcome.bound().ratio()).isGreaterThanOrEqualTo(1);
    }
}
