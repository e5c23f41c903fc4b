package dev.dryrack.cluster.topo;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.dryrack.cluster.hardware.Cluster;
import dev.dryrack.cluster.mpi.Jobs;
import dev.dryrack.schema.InvalidInputException;
import java.util.List;
import java.util.Locale;
import java.util.function.IntBinaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class TopoConversionTest {
    private static final String TABLE = """
                   GPU0  GPU1  GPU2  GPU3  NIC0  NIC1  NIC2  CPU Affinity  NUMA Affinity  GPU NUMA ID
            GPU0    X    PIX   PXB   SYS   PXB   NODE  SYS   0-7,16-23     0              N/A
            GPU1   PIX    X    PXB   SYS   PXB   NODE  SYS   0-7,16-23     0              N/A
            GPU2   PXB   PXB    X    NV12  PXB   NODE  SYS   0-7,16-23     0              N/A
            GPU3   SYS   SYS   NV12   X    SYS   SYS   PHB   8-15,24-31    1              N/A
            NIC0   PXB   PXB   PXB   SYS    X    NODE  SYS
            NIC1   NODE  NODE  NODE  SYS   NODE   X    SYS
            NIC2   SYS   SYS   SYS   PHB   SYS   SYS    X

            Legend:
              X    = Self
            NIC Legend:
              NIC0: mlx5_0
            """;

    @Test
    void aTableReadsAlikeHoweverItIsPasted() {
        String twoHosts = TABLE.lines()
                .map(line -> "n1: " + line + "\nn2: " + line + "\n")
                .collect(joining());

        assertThat(List.of(
                        TABLE.replaceAll("(?m)^", "[pod/web-1/main] "),
                        TABLE.replaceAll("(?m)^", "2026-03-01T10:00:00.1Z stdout F "),
                        twoHosts,
                        TABLE.substring(TABLE.indexOf('\n')),
                        TABLE.replace("NIC1  NIC2", "\nNIC1  NIC2").replace("PXB   NODE  SYS", "\nPXB   NODE  SYS")))
                .allSatisfy(pasted -> assertThat(convert(pasted, "pcie4-server").overrides())
                        .isEqualTo(convert(TABLE, "pcie4-server").overrides()));
    }

    @Test
    void aGpuWithNoNvLinkLeavesTheOthersOnTheirSwitches() {
        String table = """
                GPU0 GPU1 GPU2 GPU3
                GPU0 X NV18 NV18 SYS
                GPU1 NV18 X NV18 SYS
                GPU2 NV18 NV18 X SYS
                GPU3 SYS SYS SYS X
                """;
        ObjectNode overrides = convert(table, "hgx-h100").overrides();

        assertThat(overrides.at("/server/nvlink/switchLinks").asInt()).isEqualTo(18);
        assertThat(overrides.at("/server/devices").toString()).isEqualTo("{\"gpu3\":{\"nvlinks\":0}}");
    }

    private static TopoConversion convert(String text, String base) {
        TopoConversion conversion = TopoConversion.of(text, Jobs.machine(base));
        Jobs.machine(base).with(conversion.overrides()).as(Cluster.TYPE, "");
        return conversion;
    }

    private static String table(int gpus, IntBinaryOperator nvlinks) {
        StringBuilder text = new StringBuilder();
        IntStream.range(0, gpus).forEach(gpu -> text.append("\tGPU").append(gpu));
        for (int a = 0; a < gpus; a++) {
            text.append("\nGPU").append(a);
            for (int b = 0; b < gpus; b++) {
                text.append(a == b ? "\t X " : "\tNV" + nvlinks.applyAsInt(a, b));
            }
        }
        return text.toString();
    }

    @Test
    void theTreeIsRebuiltAndAFarCardIsLeftOut() {
        TopoConversion conversion = convert(TABLE, "pcie4-server");

        assertThat(conversion.overrides()).isEqualTo(Jobs.json("""
                'network': {'ports': 2},
                'server': {
                  'gpus': ['socket0/root0/switch0/leaf0', 'socket0/root0/switch0/leaf0', 'socket0/root0/switch0', 'socket1/root1'],
                  'ports': ['socket0/root0/switch0', 'socket1/root1'],
                  'nvlink': {'switchLinks': 0, 'bridges': [{'gpus': [2, 3], 'links': 12}]}}"""));
        assertThat(conversion.warnings()).anyMatch(warning -> warning.contains("NIC1"));
    }

    static Stream<String> otherForms() {
        return Stream.of(
                TABLE.replaceAll(" {2,}", "\t\t").replace("\n", "\r\n"),
                "\ufeff$ nvidia-smi topo -m\n\n" + TABLE.replace("\n", "\n\n"),
                TABLE.replaceFirst("GPU0", "\u001b[4mGPU0").replace("ID\n", "ID\u001b[0m\n"),
                TABLE.replaceAll("NIC(\\d)", "mlx5_$1"),
                TABLE.toLowerCase(Locale.ROOT),
                TABLE.replaceAll("  NUMA Affinity.*| +\\d +N/A", ""),
                TABLE.substring(0, TABLE.indexOf("\nNIC0")));
    }

    @ParameterizedTest
    @MethodSource("otherForms")
    void everyFormGivesTheSameOverrides(String text) {
        assertThat(convert(text, "pcie4-server").overrides())
                .isEqualTo(convert(TABLE, "pcie4-server").overrides());
    }

    @Test
    void moreLinksThanAGpuHasMeanSwitches() {
        JsonNode mesh = convert(table(4, (a, b) -> 6), "hgx-b300").overrides();
        JsonNode switched = convert(table(8, (a, b) -> a == 5 || b == 5 ? 16 : 18), "hgx-b300")
                .overrides();

        assertThat(mesh.at("/server/nvlink/bridges")).hasSize(6);
        assertThat(switched.at("/server/nvlink")).isEqualTo(Jobs.json("'switchLinks': 18, 'bridges': []"));
        assertThat(switched.at("/server/devices")).isEqualTo(Jobs.json("'gpu5': {'nvlinks': 16}"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            hello                                  | line 1: expected the output
            GPU0 GPU1/GPU0 X PIX                   | line 2: expected the row of GPU1
            GPU0 GPU1/GPU0 X/GPU1 PIX X            | line 2: the row stops
            GPU0 GPU1/GPU0 X OK/GPU1 OK X          | line 2: expected X, NV#
            GPU0 GPU1/GPU0 X PIX/GPU1 SYS X        | line 3: "GPU0" has SYS here
            GPU0 GPU1/GPU0 X X/GPU1 X X            | line 2: expected X in
            GPU0 GPU1/GPU0 X PIX SYS/GPU1 PIX X SYS | line 2: the row has more cells
            """)
    void whatIsNoSuchTableIsRefusedWithItsLine(String lines, String words) {
        assertThatThrownBy(() -> convert(lines.replace('/', '\n'), "pcie4-server"))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining(words);
    }

    @Property(tries = 300, seed = "4")
    void aMangledTableGivesAMachineOrALine(
            @ForAll @IntRange(max = 600) int at,
            @ForAll @IntRange(max = 40) int cut,
            @ForAll @StringLength(max = 3) String junk) {
        try {
            convert(TABLE.substring(0, at) + junk + TABLE.substring(Math.min(TABLE.length(), at + cut)), "hgx-b300");
        } catch (InvalidInputException e) {
            assertThat(e.violations().get(0).detail()).startsWith("line ");
        }
    }
}
