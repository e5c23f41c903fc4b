package dev.dryrack.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.dryrack.cli.http.Requests;
import dev.dryrack.job.JobPlan;
import dev.dryrack.job.Point;
import dev.dryrack.job.Result;
import dev.dryrack.kind.Context;
import dev.dryrack.schema.Json;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;
import org.xml.sax.InputSource;
import tools.jackson.databind.JsonNode;

/** What was broken, missing or could not be judged never passes: in a check, a comparison or an export. */
class GatesTest {
    private static final String CRASH = "b: Test NCCL failure common.cu:1005 'unhandled cuda error'\n";
    private static final String OSU_ALLREDUCE = "# OSU MPI Allreduce Latency Test\n# Size Avg Latency(us)\n";

    private final TestService service = TestService.shared();

    @TempDir
    private Path folder;

    /** An allreduce on two hosts, that many times slower than the model. */
    private static String pair(String first, String second, double slowdown) {
        StringBuilder log = new StringBuilder("# Collective test starting: all_reduce_perf\n");
        IntStream.range(0, 16)
                .forEach(rank -> log.append(
                        "#  Rank %d Group 0 Pid 7 on %s device 0\n".formatted(rank, rank < 8 ? first : second)));
        log.append("# size count type redop root time algbw busbw #wrong\n");
        JobPlan plan = JobPlan.of(Json.parse("""
            {"kind": "mpi-collective", "machine": "hgx-h100", "spec": {"library": "nccl", "operation": "allreduce", "nodes": 2},
             "sweep": {"spec.totalBytes": ["1 GiB", "2 GiB", "4 GiB"]}}"""));
        for (Point point : Result.of(plan, Context.PLAIN).points()) {
            long size = point.params().get("spec.totalBytes").asLong();
            double time = slowdown * point.metrics().get("time");
            double rate = size / time / 1000;
            log.append(String.format(
                    Locale.ROOT, "%d 1 float sum -1 %.1f %.2f %.2f 0\n", size, time, rate, rate * 15 / 8));
        }
        return log.toString();
    }

    /** On ideal-cluster a ping-pong takes 1 us and its bytes at 12,500 a microsecond. The sizes double from 1 MB. */
    private static String pingPong(double... slowdowns) {
        return IntStream.range(0, slowdowns.length)
                .mapToObj(i -> String.format(Locale.ROOT, "%d %.2f\n", 1_000_000 << i, slowdowns[i] * (1 + (80 << i))))
                .collect(joining("", "# OSU MPI Latency Test\n# Size Latency (us)\n", ""));
    }

    private Invocation check(String machine, List<String> logs, Object... flags) throws IOException {
        Path runs = Files.createTempDirectory(folder, "runs");
        for (int i = 0; i < logs.size(); i++) {
            Files.writeString(runs.resolve(i + ".txt"), logs.get(i));
        }
        return Invocation.of(Stream.concat(Stream.of("check", runs, "--machine", machine), Stream.of(flags))
                .toArray());
    }

    private JsonNode summary(String machine, List<String> logs, Object... flags) throws IOException {
        return check(
                        machine,
                        logs,
                        Stream.concat(Stream.of(flags), Stream.of("--format", "json"))
                                .toArray())
                .json()
                .get("summary");
    }

    static Stream<String> brokenLogs() {
        String good = pair("a", "b", 1);
        return Stream.of(
                good.replaceFirst("0\n$", "9\n"),
                good + "# Out of bounds values : 9 FAILED\n",
                good + CRASH,
                good.substring(0, good.indexOf("1073741824")) + CRASH,
                good.substring(0, good.indexOf("# size")) + CRASH,
                good + "srun: error: b: tasks 8-15: Exited with exit code 3\n",
                "slurmstepd: error: *** STEP 17.0 ON a CANCELLED AT 2025-01-01T00:00:00 DUE TO TIME LIMIT ***\n",
                OSU_ALLREDUCE
                        + "4 5.10\nmpirun noticed that process rank 1 with PID 0 on node b exited on signal 11.\n",
                pingPong(1, 1, 1) + "=   BAD TERMINATION OF ONE OF YOUR APPLICATION PROCESSES\n");
    }

    @ParameterizedTest
    @MethodSource("brokenLogs")
    void aRunThatCrashedOrGaveWrongValuesFailsEveryGate(String log) throws IOException {
        Invocation local = check("hgx-h100", List.of(pair("c", "d", 1), log));
        assertThat(local.exit()).isOne();
        assertThat(local.out()).contains("Verdict: failed");

        String good = imported(pair("a", "b", 1));
        String broken = imported(log);
        String checked = service.run(
                "{\"kind\": \"check\", \"machine\": \"hgx-h100\", \"spec\": {\"jobs\": [\"" + broken + "\"]}}");
        assertThat(service.get("jobs/" + checked + "/result")
                        .ok()
                        .at("/summary/verdict")
                        .asString())
                .isEqualTo("failed");
        assertThat(service.get("jobs/" + checked + "/result?format=junit").text())
                .contains("<failure");
        assertThat(compared(good, broken).get("verdict").asString()).isIn("worse", "incomparable");
        assertThat(compared(broken, good).get("verdict").asString()).isEqualTo("incomparable");
        assertThat(service.get("jobs/" + broken + "/result?format=bmf").status())
                .isEqualTo(409);
    }

    @Test
    void aLogThatCannotBeJudgedIsNamedAndTheOthersStillAre() throws IOException {
        Invocation withEmpty = check("ideal-cluster", List.of("", pingPong(1, 1, 1)));

        assertThat(withEmpty.exit()).isEqualTo(2);
        assertThat(withEmpty.out().replaceAll("\\s+", " "))
                .contains("0.txt: not modelled", "1.txt:2: OSU pingpong on 2 nodes: as expected");
        assertThat(check("ideal-cluster", List.of("", pingPong(9, 9, 9))).exit())
                .isOne();
        assertThat(check("ideal-cluster", List.of(pingPong(1, 1, 1) + pingPong()))
                        .exit())
                .isEqualTo(2);
        assertThat(check("ideal-cluster", List.of()).exit()).isEqualTo(2);
    }

    @Test
    void flagsFillGapsAndDoNotOverruleALog() throws IOException {
        JsonNode summary = summary(
                "hgx-h100", List.of(pair("a", "b", 1)), "--nodes", 4, "--ranks-per-node", 32, "--operation", "bcast");

        assertThat(summary.at("/jobs/0/name").asString()).contains("allreduce on 2 nodes of 8 ranks");
        assertThat(summary.get("verdict").asString()).isEqualTo("as-expected");
    }

    @Test
    void slowLargestSizesDecideAndSoDoesMissingTheBandOnBothSides() throws IOException {
        assertThat(check("ideal-cluster", List.of(pingPong(1, 1, 1, 100, 100, 100)))
                        .exit())
                .isOne();
        assertThat(check("ideal-cluster", List.of(pingPong(9, 0.1, 9, 0.1))).exit())
                .isOne();
        assertThat(check("ideal-cluster", List.of(pingPong(1, 1, 1, 1, 1, 100))).exit())
                .isZero();
    }

    @Test
    void aResultInsideAVeryWideBandIsNotModelled() throws IOException {
        JsonNode summary = summary(
                "generic-cluster",
                List.of(OSU_ALLREDUCE + "65536 80\n131072 130\n262144 230\n"),
                "--nodes",
                2,
                "--ranks-per-node",
                32);

        assertThat(summary.get("verdict").asString()).isEqualTo("not-modelled");
        assertThat(summary.get("explanation").asString()).contains("calibration");
    }

    @Test
    void aHostThatSlowsBothItsPairsWithinTheBandIsTheOnlySuspect() throws IOException {
        List<String> ring = IntStream.range(0, 8)
                .mapToObj(i -> pair("n" + i, "n" + (i + 1) % 8, i == 2 || i == 3 ? 1.15 : 1))
                .toList();

        JsonNode summary = summary("hgx-h100", ring);

        assertThat(summary.get("verdict").asString()).isEqualTo("slower");
        assertThat(summary.get("causes")).isNotEmpty();
        assertThat(summary.get("suspects").findValuesAsString("host")).containsExactly("n3");
    }

    @Test
    void jUnitHasACaseForEachHostAndEachLogWithoutOne() throws Exception {
        Invocation check = check(
                "hgx-h100",
                List.of(pair("a", "b", 1) + CRASH, pair("N1", "<i>&", 1), "no log"),
                "--hosts",
                "n[1-2].example,a",
                "--format",
                "junit");

        NodeList cases = DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(new InputSource(new StringReader(check.out())))
                .getElementsByTagName("testcase");
        assertThat(IntStream.range(0, cases.getLength())
                        .mapToObj(i -> (Element) cases.item(i))
                        .map(one -> one.getAttribute("name").replaceAll(".*/", "") + " "
                                + (one.hasChildNodes() ? one.getFirstChild().getNodeName() : "passed")))
                .containsExactlyInAnyOrder(
                        "a error", "b failure", "N1 passed", "<i>& passed", "n2.example failure", "2.txt error");
        assertThat(check.exit()).isOne();
    }

    @Test
    void onlyAWholeJobIsExportedAndItsNamesAreDistinct() {
        String repeated = service.run(Requests.ring("{\"sweep\": {\"spec.bytes\": [8, 8, 16]}}"));
        String partial = service.run(Requests.ring("{\"sweep\": {\"spec.operation\": [\"allreduce\", \"alltoall\"]}}"));
        String cancelled = service.submit(Requests.ringSweep(1024, 5000));
        service.post("jobs/" + cancelled + "/cancel", null).ok();

        assertThat(service.get("jobs/" + repeated + "/result?format=bmf").ok()).hasSize(3);
        assertThat(service.get("jobs/" + repeated + "/result?format=github")
                        .ok()
                        .findValuesAsString("name"))
                .hasSize(3)
                .doesNotHaveDuplicates();
        for (String format : List.of("bmf", "github")) {
            assertThat(Stream.of(partial, cancelled)
                            .map(id -> service.get("jobs/" + id + "/result?format=" + format)
                                    .status()))
                    .containsOnly(409);
        }
    }

    @Test
    void severalPointsForARowAreMatchedOrIncomparable() {
        String bySize = service.run(Requests.ring("{\"sweep\": {\"spec.bytes\": [8, 8, 16]}}"));
        String sweep = "{\"sweep\": {\"spec.bytes\": [8, 16], \"spec.nodes\": %s}}";

        assertThat(compared(bySize, service.run(Requests.ring(sweep.formatted("[8, 64]"))))
                        .get("verdict")
                        .asString())
                .isEqualTo("same");
        JsonNode unmatched = compared(bySize, service.run(Requests.ring(sweep.formatted("[2, 64]"))));
        assertThat(unmatched.get("verdict").asString()).isEqualTo("incomparable");
        assertThat(unmatched.at("/reasons/1").asString()).contains("spec.nodes");
    }

    private String imported(String log) {
        return service.post("imports", log).ok().at("/items/0/id").asString();
    }

    private JsonNode compared(String reference, String other) {
        return service.get("comparisons?jobs=" + reference + "," + other).ok();
    }
}
