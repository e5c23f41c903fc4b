package dev.dryrack.cluster.nccl;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.dryrack.cluster.hardware.Nccl;
import dev.dryrack.cluster.mpi.CollectiveSpec;
import dev.dryrack.cluster.mpi.Jobs;
import dev.dryrack.cluster.mpi.MpiCollective;
import dev.dryrack.kind.InputFiles;
import dev.dryrack.kind.Outcome;
import dev.dryrack.kind.Share;
import dev.dryrack.schema.Binder;
import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.schema.Json;
import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NcclTest {
    /** Large enough that latencies vanish. */
    private static final String HUGE = "'totalBytes': '16 TiB'";

    /** With no gaps between chunks and a free last copy, only the links are left. */
    private static final String BARE =
            "'nccl': {'nvlinkEfficiency': 0.98, 'simple': {'chunkOverhead': '0 us'}, 'copyBandwidth': '1 PB/s', 'nvls': {'chunkOverhead': '0 us'}, 'pointToPoint': {'copyBandwidth': '1 PB/s'}}";

    private static final double NVLINK = 18 * 25 * 0.84;
    private static final double PORT = 50 * 0.98;

    private static Outcome run(String machine, String overrides, String spec) {
        return Jobs.run(Jobs.cluster(machine, overrides), "'library': 'nccl', " + spec);
    }

    private static Outcome bare(String overrides, String spec) {
        return run("hgx-h100", BARE + overrides, HUGE + ", " + spec);
    }

    private static Nccl h100() {
        return Jobs.cluster("hgx-h100", BARE).nccl();
    }

    @ParameterizedTest
    @ValueSource(strings = {"allreduce", "allgather", "reduce-scatter", "bcast", "reduce", "alltoall", "sendrecv"})
    void busBandwidthWithinANodeIsTheRateOfNvLink(String operation) {
        String algorithm = operation.equals("allreduce") ? "ring" : "auto";

        Outcome outcome = bare("", "'nodes': 1, 'operation': '%s', 'algorithm': '%s'".formatted(operation, algorithm));

        assertThat(outcome.metric("busBandwidth")).isCloseTo(NVLINK * h100().nvlinkEfficiency(), withinPercentage(0.1));
        assertThat(outcome.details().get("ranks").asInt()).isEqualTo(8);
        assertThat(outcome.bottleneck()).contains("NVLink");
    }

    @Test
    void nvlsSendsTheVectorOnceAndOnesOwnPartAgain() {
        Outcome outcome = bare("", "'nodes': 1, 'operation': 'allreduce'");

        assertThat(outcome.details().get("algorithm").asString()).isEqualTo("nvls");
        assertThat(outcome.metric("algorithmBandwidth"))
                .isCloseTo(NVLINK * h100().nvls().efficiency() * 8 / 9, withinPercentage(0.1));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 4})
    void eachGpuBringsARail(int gpus) {
        Outcome outcome = bare("", "'nodes': 10, 'operation': 'allgather', 'ranksPerNode': " + gpus);

        assertThat(outcome.metric("busBandwidth")).isCloseTo(gpus * PORT, withinPercentage(0.1));
    }

    @ParameterizedTest
    @CsvSource({"2, 1", "4, 2", "16, 2", "31, 2"})
    void twoTreesSendAtMostTwiceTheVectorFromANode(int nodes, double vectors) {
        Outcome outcome =
                bare("", "'operation': 'allreduce', 'algorithm': 'tree', 'ranksPerNode': 1, 'nodes': " + nodes);

        assertThat(outcome.metric("algorithmBandwidth")).isCloseTo(PORT * 0.92 / vectors, withinPercentage(0.1));
    }

    @Test
    void anAlltoallMeetsTheSpines() {
        String tree = ", 'network': {'congestion': 0, 'topology': {'nodesPerLeaf': 4, 'spines': 1}}";

        Outcome outcome = bare(tree, "'nodes': 8, 'operation': 'alltoall'");

        // On each rail, four GPUs send half their data over their leaf's one uplink.
        assertThat(outcome.metric("algorithmBandwidth")).isCloseTo(PORT / 2, withinPercentage(0.1));
        assertThat(outcome.bottleneck()).contains("spine 0");
    }

    @Test
    void aGatherIsHeldByItsRoot() {
        // Seven of the eight blocks come in over the root's links, which no kernel of its own drives.
        assertThat(bare("", "'nodes': 1, 'operation': 'gather'").metric("busBandwidth"))
                .isCloseTo(NVLINK, withinPercentage(0.1));
    }

    @Test
    void switchesThatReduceTakeTheVectorOnceWhereARingTakesItTwice() {
        String ports = ", 'network': {'ports': 2}";
        String unit = """
                , 'offload': {'tree': 'switches', 'handOver': '1 us', 'hostBandwidth': '400 GB/s', 'clock': '1 GHz',
                              'width': 4096, 'pipelineStages': 12, 'buffer': '1 MiB'}""";
        Outcome outcome = bare(ports + unit, "'nodes': 128, 'operation': 'allreduce'");

        assertThat(outcome.details().get("algorithm").asString()).isEqualTo("collnet");
        assertThat(outcome.metric("algorithmBandwidth")).isCloseTo(2 * PORT, withinPercentage(0.5));
    }

    @Test
    void anNvLinkDomainIsOneIslandAndTwoMeetOverAllTheirPorts() {
        String domain = ", 'server': {'nvlink': {'domainNodes': 4}}, 'network': {'congestion': 0}";

        assertThat(bare(domain, "'nodes': 4, 'operation': 'alltoall'").metric("busBandwidth"))
                .isCloseTo(NVLINK * h100().nvlinkEfficiency(), withinPercentage(0.1));
        // Half of each GPU's data leave by its own port.
        assertThat(bare(domain, "'nodes': 8, 'operation': 'alltoall'").metric("algorithmBandwidth"))
                .isCloseTo(2 * PORT, withinPercentage(0.1));
    }

    @Test
    void spinesThatForceAnotherAlgorithmAreNamed() {
        Outcome outcome = run(
                "hgx-h100",
                "'network': {'topology': {'nodesPerLeaf': 4, 'spines': 1}}",
                "'nodes': 64, 'operation': 'allreduce', 'bytes': '8 GiB'");

        assertThat(outcome.bottleneck()).contains("spine 0", "forced a change to ring");
    }

    @Test
    void aVectorThatNoGpuHoldsIsWarnedOf() {
        assertThat(run("hgx-h100", "", "'nodes': 1, 'operation': 'reduce', 'bytes': '1 TiB'")
                        .warnings())
                .singleElement()
                .asString()
                .contains("1,099.5 GB", "85.9 GB");
    }

    @Test
    void theTimelineHasTheWholeCall() {
        Outcome outcome = run("hgx-h100", "", "'nodes': 2, 'operation': 'allgather', 'bytes': '1 MiB'");

        assertThat(Json.parse(outcome.artifacts().get(0).content().get())
                        .get("traceEvents")
                        .valueStream()
                        .mapToDouble(event ->
                                event.path("ts").asDouble(0) + event.path("dur").asDouble(0))
                        .max()
                        .orElseThrow())
                .isCloseTo(outcome.metric("time"), within(0.002));
    }

    @Test
    void ringsUseEveryLinkOfAMesh() {
        String mesh = Stream.of("0, 1", "0, 2", "0, 3", "1, 2", "1, 3", "2, 3")
                .map(pair -> "{'gpus': [" + pair + "], 'links': 6}")
                .collect(joining(", "));

        Outcome outcome = bare(
                ", 'server': {'nvlink': {'switchLinks': 0, 'bridges': [" + mesh + "]}}",
                "'nodes': 1, 'ranksPerNode': 4, 'operation': 'allgather'");

        assertThat(outcome.metric("busBandwidth")).isCloseTo(NVLINK * h100().nvlinkEfficiency(), withinPercentage(0.1));
    }

    @Test
    void anEmptyRingCostsItsStartAndItsHops() {
        Outcome outcome = run("hgx-h100", "", "'nodes': 1, 'operation': 'allreduce', 'bytes': 0");

        assertThat(outcome.details().get("protocol").asString()).isEqualTo("ll");
        assertThat(outcome.metric("time"))
                .isCloseTo(
                        h100().ll().start().microseconds()
                                + 14 * h100().ll().nvlinkHop().microseconds(),
                        within(1e-9));
        assertThat(run("hgx-h100", "'nccl': {'oneThread': true}", "'nodes': 1, 'operation': 'allreduce', 'bytes': 0")
                        .metric("time"))
                .isCloseTo(8 * 4.4, within(1e-9));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            'server': {'transport': 'tcp'}                     | TCP
            'server': {'gpuDirectRdma': false}                 | staged
            'server': {'acs': true}                            | peer traffic
            'server': {'iommu': true}                          | peer traffic
            'server': {'pcie': {'lanes': 4}}                   | PCIe
            'server': {'devices': {'gpu3': {'generation': 2}}} | gpu3
            'network': {'ports': 2}                            | rail
            'server': {'peerAccess': false}                    | root
            'server': {'nvlink': {'switchLinks': 4}}           | NVLink
            """)
    void everyFaultSlowsTwoNodesAndIsNamed(String fault, String link) {
        String spec = "'nodes': 2, 'operation': 'allreduce', 'bytes': '4 GiB'";

        Outcome broken = run("hgx-a100", fault, spec);

        assertThat(broken.metric("time"))
                .isGreaterThan(1.5 * run("hgx-a100", "", spec).metric("time"));
        assertThat(broken.bottleneck()).contains(link);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            ideal-cluster | 'operation': 'allreduce'                            | has no GPUs
            apenet-fermi  | 'operation': 'allreduce'                            | does not describe NCCL
            hgx-h100      | 'operation': 'allreduce', 'ranksPerNode': 9         | gpu0 to gpu7
            hgx-h100      | 'operation': 'stream'                               | allreduce, reduce, bcast
            hgx-h100      | 'operation': 'allgather', 'algorithm': 'tree'       | auto, ring
            hgx-a100      | 'operation': 'allreduce', 'algorithm': 'nvls'       | NVSwitches that reduce
            pcie4-server  | 'operation': 'allreduce', 'protocol': 'll128'       | NVLink
            """)
    void whatNcclCannotDoIsRefusedBeforeItRuns(String machine, String spec, String words) {
        CollectiveSpec bound =
                Binder.read(CollectiveSpec.class, Jobs.json("'library': 'nccl', 'nodes': 1, 'bytes': 8, " + spec), "");

        assertThatThrownBy(() -> new MpiCollective().estimate(Jobs.cluster(machine, ""), bound, InputFiles.NONE))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining(words);
    }

    @Property(tries = 150, seed = "4")
    void theBreakdownAddsUpAndMoreDataTakeLonger(
            @ForAll @IntRange(max = 3) int machine,
            @ForAll @IntRange(max = 4) int operation,
            @ForAll @IntRange(min = 1, max = 70) int nodes,
            @ForAll @IntRange(min = 1, max = 4) int gpus,
            @ForAll @IntRange(max = 34) int power) {
        String name = List.of("dgx-2", "hgx-h200", "hgx-b300", "pcie4-server").get(machine);
        String spec = "'operation': '%s', 'nodes': %d, 'ranksPerNode': %d, 'totalBytes': "
                .formatted(
                        List.of("allreduce", "allgather", "reduce", "alltoall", "sendrecv")
                                .get(operation),
                        nodes,
                        gpus);
        Outcome outcome = run(name, "", spec + (1L << power));

        assertThat(outcome.breakdown().stream().mapToDouble(Share::time).sum())
                .isCloseTo(outcome.metric("time"), withinPercentage(1e-6));
        assertThat(outcome.bound() == null ? 1 : outcome.bound().ratio()).isGreaterThanOrEqualTo(1);
        assertThat(run(name, "", spec + (2L << power)).metric("time"))
                .isGreaterThanOrEqualTo(outcome.metric("time") * (1 - 1e-9));
    }

    @ParameterizedTest
    @CsvSource({"2.28.9, 2, 1, 2", "2.28.9, 10, 8, 1", "2.29, 2, 1, 4", "2.30.7, 10, 8, 4"})
    void theReleaseSetsAPeersChannels(String version, int nodes, int gpus, int channels) {
        // At 5 GB/s a channel, even the four that a port of 50 GB/s gets from 2.29 on do not fill it.
        Outcome outcome = run(
                "hgx-h100",
                "'nccl': {'version': '%s', 'simple': {'chunkOverhead': '0 us'}, 'pointToPoint': {'peerBandwidth': '10 GB/s'}}"
                        .formatted(version),
                HUGE + ", 'operation': 'sendrecv',  'nodes': %d, 'ranksPerNode': %d".formatted(nodes, gpus));

        assertThat(outcome.metric("busBandwidth")).isCloseTo(5.0 * channels, withinPercentage(1));
        assertThat(outcome.bottleneck()).contains("NCCL " + version + "'s " + channels + " channel");
    }
}
