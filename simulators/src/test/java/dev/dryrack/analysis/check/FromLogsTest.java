package dev.dryrack.analysis.check;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.dryrack.analysis.acceptance.AcceptanceReport;
import dev.dryrack.analysis.logs.Hints;
import dev.dryrack.analysis.logs.LogImport;
import dev.dryrack.analysis.report.Document;
import dev.dryrack.analysis.report.Html;
import dev.dryrack.analysis.report.Markdown;
import dev.dryrack.cluster.hardware.Cluster;
import dev.dryrack.cluster.mpi.MpiCollective;
import dev.dryrack.job.AnalysisPlan;
import dev.dryrack.job.Evaluation;
import dev.dryrack.job.JobPlan;
import dev.dryrack.job.Provenance;
import dev.dryrack.kind.Context;
import dev.dryrack.kind.Measurements;
import dev.dryrack.machine.Machine;
import dev.dryrack.prediction.Predictor;
import dev.dryrack.registry.Kinds;
import dev.dryrack.schema.Binder;
import java.io.IOException;
import java.io.StringWriter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Checks of whole logs, whose times are the model's own times a factor. */
class FromLogsTest {
    private static final Kinds KINDS = Kinds.standard();
    private static final Machine H100 = KINDS.catalogue().require("hgx-h100", "");
    private static final String GPU = "NVIDIA H100 80GB HBM3";

    private static String log(String preamble, String gpu, double factor, String... hosts) {
        StringBuilder log = new StringBuilder(preamble + "\n");
        int ranks = 8 * hosts.length;
        for (int rank = 0; rank < ranks; rank++) {
            log.append("# Rank %d Group 0 Pid 1 on %s device %d [0x10] %s\n"
                    .formatted(rank, hosts[rank / 8], rank % 8, gpu));
        }
        log.append("# size count type redop root time algbw busbw #wrong time algbw busbw #wrong\n");
        for (long bytes = 1 << 30; bytes <= 1L << 32; bytes *= 2) {
            double time = factor
                    * new Predictor(H100, Cluster.TYPE)
                            .predict(
                                    new MpiCollective(),
                                    Checks.json("'library': 'nccl', 'operation': 'allreduce', 'nodes': %d, 'bytes': %d"
                                            .formatted(hosts.length, bytes)),
                                    Context.PLAIN)
                            .metric("time");
            double rate = bytes / time / 1000;
            String half = String.format(Locale.ROOT, " %.1f %.2f %.2f 0", time, rate, rate * 2 * (ranks - 1) / ranks);
            log.append(bytes + " " + bytes / 4 + " float sum -1" + half + half + "\n");
        }
        return log.toString();
    }

    private static AnalysisPlan.Report run(String machine, String spec, List<String> logs) {
        List<Measurements> jobs = IntStream.range(0, logs.size())
                .mapToObj(i -> LogImport.read(logs.get(i), Hints.NONE, KINDS)
                        .jobs()
                        .get(0)
                        .measurements("log" + i))
                .toList();
        var plan = (AnalysisPlan<?>) JobPlan.of(Checks.json("'kind': 'check', 'spec': {'jobs': ['any']" + spec + "}")
                .put("machine", machine));
        plan.assess();
        return plan.run(jobs, Context.PLAIN);
    }

    private static CheckSummary check(String machine, String spec, String... logs) {
        return Binder.read(CheckSummary.class, run(machine, spec, List.of(logs)).summary(), "");
    }

    private static List<String> causes(String debug, double factor) {
        String lines =
                debug.lines().map(line -> "a:1:1 [0] NCCL INFO " + line + "\n").collect(joining());
        return check("hgx-h100", "", log(lines, GPU, factor, "a", "b")).causes().stream()
                .map(CheckSummary.Cause::id)
                .toList();
    }

    /** Each pair is as slow as its slower host. */
    private static CheckSummary fleet(String pairs, Map<String, Double> slow) {
        return check(
                "hgx-h100",
                "",
                Stream.of(pairs.split(" "))
                        .map(pair -> pair.split(""))
                        .map(pair -> log(
                                "",
                                GPU,
                                Math.max(slow.getOrDefault(pair[0], 1.0), slow.getOrDefault(pair[1], 1.0)),
                                pair))
                        .toArray(String[]::new));
    }

    @Test
    void theMachineIsKnownByItsGpusWholeName() {
        CheckSummary near = check(null, "", log("", "NVIDIA H100 NVL", 1, "a", "b"));

        assertThat(check(null, "", log("", GPU, 1, "a", "b")).machine()).isEqualTo(H100.reference());
        assertThat(check(null, "", log("mpirun -x FI_PROVIDER=efa", GPU, 1, "a", "b"))
                        .machine())
                .startsWith("aws-p5@");
        assertThat(near.verdict()).isEqualTo(Verdict.NOT_MODELLED);
        assertThat(near.machine()).isNull();
        assertThat(near.explanation()).contains("The catalogue has no machine", "H100 NVL");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Using network Socket                                          | 30  | tcp
            NET/IB : No device found.                                     | 30  | tcp
            NET/OFI Selected Provider is tcp;ofi_rxm                      | 30  | tcp
            Channel 00/0 : 8[0] -> 0[0] [receive] via NET/IB/0            | 2   | no-gpudirect
            NET/IB : GPU Direct RDMA Disabled for HCA 0 mlx5_0            | 4   | no-gpudirect
            NET/IB : Using [0]mlx5_0:1/IB [1]mlx5_1:1/IB [RO]; OOB eth0   | 4   | ports-missing
            NET/IB: [0] mlx5_0:uverbs0:1/IB speed=100000 context=0x1      | 4   | slow-link
            NCCL_P2P_LEVEL set by environment to LOC                      | 10  | no-peer-access
            NET/IB : Got completion from peer 10.0.0.2 with status=12     | 3   | congestion
            """)
    void aCauseThatTheLogShowsLeadsWithItsLine(String line, double factor, String id) {
        CheckSummary summary = check("hgx-h100", "", log("a:1:1 [0] NCCL INFO " + line, GPU, factor, "a", "b"));

        assertThat(summary.causes().get(0).id()).isEqualTo(id);
        assertThat(summary.causes().get(0).quote()).isEqualTo("line 1: a:1:1 [0] NCCL INFO " + line);
        assertThat(summary.nextStep()).isNull();
    }

    @Test
    void aCauseThatTheLogRulesOutIsDropped() {
        assertThat(causes("", 30)).contains("tcp", "no-gpudirect");
        assertThat(causes(
                        "NET/IB : No device found.\nChannel 00/0 : 8[0] -> 0[0] [send] via NET/AWS Libfabric/10/GDRDMA",
                        30))
                .isNotEmpty()
                .doesNotContain("tcp", "no-gpudirect");
    }

    @Test
    void aSmallFaultThatTheLogShowsDoesNotExplainACollapse() {
        assertThat(causes("Using network Socket\n16 coll channels, 0 nvls channels", 60))
                .first()
                .isEqualTo("tcp");
    }

    @Test
    void rivalCausesComeWithOneCommand() {
        assertThat(check("hgx-h100", "", log("", GPU, 2, "a", "b")).nextStep().why())
                .contains("do not tell", "No GPUDirect RDMA", "ACS is on");
    }

    @Test
    void aToleranceReplacesTheBand() {
        String log = log("", GPU, 1.12, "a", "b");

        assertThat(check("hgx-h100", "", log).verdict()).isEqualTo(Verdict.AS_EXPECTED);
        assertThat(check("hgx-h100", ", 'tolerance': 0.05", log).verdict()).isEqualTo(Verdict.SLOWER);
        assertThat(check("hgx-h100", ", 'tolerance': 1", log("", GPU, 1.9, "a", "b"))
                        .verdict())
                .isEqualTo(Verdict.AS_EXPECTED);
    }

    @Test
    void slowHostsAreNamedAndTheirPartnersAreNot() {
        // c spoils half of all pairs. In the ring, c lies between two slow hosts and has no good run.
        assertThat(fleet("ab ac ad bc bd cd", Map.of("c", 1.15)).suspects())
                .extracting(CheckSummary.Suspect::host)
                .containsExactly("c");
        assertThat(fleet("ab bc cd de ef fg gh ha", Map.of("b", 1.5, "d", 3.0)).suspects())
                .extracting(CheckSummary.Suspect::host)
                .containsExactly("b", "d");
        assertThat(fleet("ab cd ef", Map.of("c", 2.0)).suspects())
                .extracting(CheckSummary.Suspect::host)
                .containsExactly("c", "d");
        assertThat(fleet("ab bc ca", Map.of()).suspects()).isEmpty();
    }

    @Test
    void aReportHasChartsAndARowForEachHostAndNamesStayText() throws IOException {
        String odd = "<b>|[x](y)</b>";
        AnalysisPlan.Report report =
                run("hgx-h100", "", List.of(log("", GPU, 1, "a"), log("", GPU, 1, "b"), log("", GPU, 2, odd)));
        Document document = AcceptanceReport.of(
                Binder.read(CheckSummary.class, report.summary(), ""),
                report.points().stream().map(Evaluation::point).toList(),
                Provenance.current(List.of()));
        StringWriter html = new StringWriter();
        StringWriter markdown = new StringWriter();
        Html.write(document, html);
        Markdown.write(document, markdown);

        assertThat(html.toString())
                .contains(
                        "<svg",
                        "<tr class=\"good\"><td>a</td><td>passed</td><td>1 of 1</td>",
                        "<td>&lt;b&gt;|[x](y)&lt;/b&gt;</td><td>failed")
                .doesNotContain("<b>", "<script");
        assertThat(markdown.toString()).contains("| \\<b\\>\\|\\[x\\](y)\\</b\\> | failed | 0 of 1 |");
    }

    @ParameterizedTest
    @CsvSource({"2.28.9+cuda12.8, as-expected", "2.29.2+cuda12.8, slower"})
    void halfAPortIsHealthyOnlyOnAnOlderNccl(String version, String verdict) {
        String log = "NCCL version " + version + "\n" + """
# Collective test starting: sendrecv_perf
# Rank 0 Group 0 Pid 1 on a device 0 [0x10] NVIDIA H100 80GB HBM3
# Rank 1 Group 0 Pid 1 on b device 0 [0x10] NVIDIA H100 80GB HBM3
# size count type redop root time algbw busbw #wrong time algbw busbw #wrong
1073741824 268435456 float sum -1 42950 25.00 25.00 0 42950 25.00 25.00 N/A
""";

        assertThat(check("hgx-h100", "", log).verdict()).hasToString(verdict);
    }
}
