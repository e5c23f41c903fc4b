package dev.dryrack.analysis.check;

import static dev.dryrack.analysis.check.Checks.check;
import static dev.dryrack.analysis.check.Checks.job;
import static dev.dryrack.analysis.check.Checks.json;
import static dev.dryrack.analysis.check.Checks.sample;
import static dev.dryrack.analysis.check.Checks.text;
import static dev.dryrack.analysis.check.Checks.verdict;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.dryrack.kind.Findings;
import dev.dryrack.kind.Measurements;
import dev.dryrack.schema.Json;
import dev.dryrack.units.Frequency;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class DeviceCheckTest {
    /** Twelve NVLinks of 25 GB/s, less their packets' overhead. */
    private static final double NVLINK = 275;

    private static Measurements matrix(int gpus, ToDoubleBiFunction<Integer, Integer> rate) {
        List<Measurements.Sample> cells = new ArrayList<>();
        for (int from = 0; from < gpus; from++) {
            for (int to = 0; to < gpus; to++) {
                if (from != to) {
                    cells.add(sample(
                            "'bytes': 160000000",
                            "'source': 'gpu%d', 'destination': 'gpu%d'".formatted(from, to),
                            "bandwidth",
                            rate.applyAsDouble(from, to)));
                }
            }
        }
        return job("matrix", "gpu-p2p", cells);
    }

    /** Copies to the GPUs of pcie4-server or from them, with half the rate on gpu2. */
    private static Measurements hostCopies(String host, String gpu) {
        return job(
                host,
                "gpu-p2p",
                IntStream.range(0, 4)
                        .mapToObj(i -> sample(
                                "'bytes': 536870912",
                                "'%s': 'host', '%s': 'gpu%d'".formatted(host, gpu, i),
                                "bandwidth",
                                i == 2 ? 13.2 : 26.4))
                        .toList());
    }

    @Test
    void aGpuWithHalfItsLinksIsNamed() {
        for (int gpus : List.of(3, 4, 8)) {
            Findings findings =
                    check("hgx-a100", "", matrix(gpus, (from, to) -> from == 2 || to == 2 ? NVLINK / 2 : NVLINK));
            assertThat(verdict(findings)).isEqualTo("slower");
            assertThat(Json.tree(findings.summary()).get("standouts")).hasSize(1);
            assertThat(text(findings, "/standouts/0")).startsWith("gpu2 stands out");
            assertThat(Json.tree(findings.summary()).at("/causes/0/overrides"))
                    .isEqualTo(json("'server': {'devices': {'gpu2': {'nvlinks': 6}}}"));
        }
    }

    @Test
    void aPairIsNamedAndDecidesOnlyIfSlowBothWays() {
        Findings both = check("hgx-a100", "", matrix(8, (from, to) -> from * to == 15 ? 100 : NVLINK));
        Findings one = check("hgx-a100", "", matrix(8, (from, to) -> from == 3 && to == 5 ? 100 : NVLINK));
        assertThat(verdict(both)).isEqualTo("slower");
        assertThat(verdict(one)).isEqualTo("as-expected");
        assertThat(List.of(both, one))
                .allMatch(findings -> text(findings, "/standouts/0").startsWith("The pair gpu3 and gpu5"));
    }

    @Test
    void aSlowHostLinkIsConfirmedByASecondTable() {
        Measurements in = hostCopies("source", "destination");
        Findings findings = check("pcie4-server", "", in, hostCopies("destination", "source"));
        assertThat(verdict(check("pcie4-server", "", in, in))).isEqualTo("as-expected");
        assertThat(verdict(findings)).isEqualTo("slower");
        assertThat(Json.tree(findings.summary()).at("/causes/0/overrides"))
                .isEqualTo(json("'server': {'devices': {'gpu2': {'lanes': 8}}}"));
    }

    @Test
    void aMatrixAtTheRateOfStagingHasNoPeerAccess() {
        // Two cards on PCIe 4, as measured with P2P disabled, where the model of peer access gives 52 GB/s.
        List<Measurements.Sample> cells = Stream.of(
                        "'source': 'gpu0', 'destination': 'gpu1'", "'source': 'gpu1', 'destination': 'gpu0'")
                .map(ends -> sample("'bytes': 160000000, 'direction': 'both-ways'", ends, "bandwidth", 31.4))
                .toList();
        Findings findings = check("pcie4-server", "", job("matrix", "gpu-p2p", cells));
        assertThat(text(findings, "/causes/0/name")).isEqualTo("No peer access");
    }

    @Test
    void aGpuThatIsSlowInsideTheBandIsNamedButDecidesNothing() {
        Findings findings = check("hgx-a100", "", matrix(8, (from, to) -> from == 5 ? 0.85 * NVLINK : NVLINK));
        assertThat(verdict(findings)).isEqualTo("as-expected");
        assertThat(text(findings, "/standouts/0")).startsWith("gpu5 stands out: 7 of its copies are 18% slower");
    }

    @Test
    void arithmeticAloneCannotTellAClockFromComputeUnits() {
        // 80 units of 64 lanes, each doing two operations a cycle, at 690 MHz in place of 1380.
        List<Measurements.Sample> samples = IntStream.of(1, 2, 4)
                .mapToObj(width -> sample(
                        "'benchmark': 'arithmetic', 'workGroupsPerUnit': 4",
                        "'vectorWidth': " + width,
                        "throughput",
                        80 * 64 * 2 * 0.69))
                .toList();
        Findings findings = check("tesla-v100", "'clock': '1380 MHz'", job("clpeak", "opencl", samples));
        JsonNode causes = Json.tree(findings.summary()).get("causes");
        assertThat(causes.findValuesAsString("name")).containsExactlyInAnyOrder("A lower clock", "Fewer compute units");
        assertThat(causes.findValuesAsString("evidence"))
                .allMatch(evidence -> evidence.contains("cannot tell it apart"));
        assertThat(Frequency.parse(causes.findValuesAsString("clock").get(0)).megahertz())
                .isCloseTo(690, within(35.0));
    }
}
