package dev.dryrack.analysis.logs;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.dryrack.job.Sweep;
import dev.dryrack.kind.Measurements;
import dev.dryrack.registry.Kinds;
import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.schema.Violation;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class LogImportTest {
    private static final Hints TWO_BY_FOUR = new Hints(2, 4, null, null);

    private static LogImport read(String log, Hints hints) {
        return LogImport.read(log, hints, Kinds.standard());
    }

    /** A line for each point: the given fields of its spec, and its metrics. */
    private static List<String> points(LogImport found, String... fields) {
        return found.jobs().stream()
                .flatMap(job -> job.measurements("id").samples().stream())
                .map(sample -> Stream.concat(
                                Arrays.stream(fields)
                                        .map(field -> sample.spec().path(field).asString("")),
                                Stream.of(new TreeMap<>(sample.metrics()).toString()))
                        .filter(word -> !word.isEmpty())
                        .collect(joining(" ")))
                .toList();
    }

    private static List<String> collectives(LogImport found) {
        return points(found, "operation", "nodes", "ranksPerNode", "bytes", "totalBytes");
    }

    @Test
    void osu() {
        LogImport found = read(Fixtures.OSU, TWO_BY_FOUR);

        assertThat(collectives(found))
                .containsExactly(
                        "allreduce 2 4 4 {meanTime=2.5, time=3.0}",
                        "allreduce 2 4 1024 {meanTime=11.25, time=12.5}",
                        "stream 2 1 1 {bandwidth=0.0035}",
                        "stream 2 1 65536 {bandwidth=11.50025}",
                        "barrier 2 4 {meanTime=4.75}");
        assertThat(found.warnings())
                .singleElement()
                .asString()
                .startsWith("line 14: skipped the table")
                .contains("Bi-Directional");
    }

    @Test
    void whatNeitherLogNorUserSaysIsAskedForByName() {
        assertThat(catchThrowableOfType(InvalidInputException.class, () -> read(Fixtures.OSU, Hints.NONE))
                        .violations())
                .extracting(Violation::pointer)
                .containsExactly("/nodes", "/ranksPerNode");
        assertThatThrownBy(() -> read("# Size Avg Latency(us)\n4 2.50\n", TWO_BY_FOUR))
                .hasMessageStartingWith("/operation");
        assertThatThrownBy(() -> read("Dear all,\n42 nodes are down.\n", TWO_BY_FOUR))
                .hasMessageContaining("no table");
    }

    @Test
    void osuUnderAGpuTitleIsInDeviceMemoryUnlessItSaysHost() {
        String log = "# OSU MPI-CUDA Bandwidth Test v7.5\n%s# Size Bandwidth (MB/s) Validation\n1 1000.00 Fail\n";

        assertThat(points(read(log.formatted(""), Hints.NONE), "memory")).containsExactly("device {bandwidth=1.0}");
        assertThat(points(
                        read(log.formatted("# Send Buffer on HOST (H) and Receive Buffer on HOST (H)\n"), Hints.NONE),
                        "memory"))
                .containsExactly("host {bandwidth=1.0}");
        assertThat(read(log.formatted(""), Hints.NONE)
                        .jobs()
                        .get(0)
                        .points()
                        .get(0)
                        .point()
                        .warnings())
                .containsExactly(Measurements.MARKED_WRONG);
    }

    @Test
    void imbRunsOnItsFirstRanksWhichFillOneNodeFirst() {
        LogImport found = read(Fixtures.IMB, TWO_BY_FOUR);

        assertThat(collectives(found))
                .containsExactly(
                        "pingpong 1 2 0 {time=0.3}",
                        "pingpong 1 2 1024 {time=0.8}",
                        "alltoall 1 4 64 {meanTime=6.0, time=7.0}");
        assertThat(found.warnings())
                .singleElement()
                .asString()
                .startsWith("line 16:")
                .contains("out-of-mem");
        assertThat(collectives(read(Fixtures.IMB, new Hints(8, null, null, null))))
                .contains("pingpong 2 1 0 {time=0.3}", "alltoall 4 1 64 {meanTime=6.0, time=7.0}");
        assertThatThrownBy(() -> read(Fixtures.IMB, new Hints(1, 2, null, null)))
                .hasMessageContaining("at least 4 ranks");
    }

    @Test
    void ncclTakesItsLayoutFromAWholeRankListAndFlagsWrongRows() {
        LogImport found = read(Fixtures.NCCL, Hints.NONE);

        assertThat(collectives(found))
                .containsExactly("allreduce 2 2 1000 {time=20.0}", "allreduce 2 2 8000000 {time=200.0}");
        assertThat(found.warnings()).first().isEqualTo("line 11: " + Measurements.MARKED_WRONG);
        String abridged = Fixtures.NCCL.replaceAll(".*( on b |Out of bounds).*\n", "");
        assertThatThrownBy(() -> read(abridged, Hints.NONE)).hasMessageStartingWith("/nodes");
        assertThat(read(abridged, TWO_BY_FOUR).warnings()).anyMatch(warning -> warning.contains("busbw over algbw"));
        assertThat(collectives(read(Fixtures.NCCL, TWO_BY_FOUR))).isEqualTo(collectives(found));
    }

    @Test
    void ncclRowsSurviveDebugLinesNewColumnsAndABlankRedop() {
        List<String> clean = collectives(read(Fixtures.NCCL, Hints.NONE));
        String broken =
                Fixtures.NCCL.replace("-1    200.0", "-1node-7:11:11 [0] NCCL INFO Launch mode Parallel\n    200.0");
        String wider = Fixtures.NCCL
                .replace("#wrong\n", "#wrong  timestamp\n")
                .replaceAll("(?m)(  [03])$", "$1  2026-01-02 03:04:05");

        assertThat(collectives(read(broken, Hints.NONE))).isEqualTo(clean);
        assertThat(collectives(read(wider, Hints.NONE))).isEqualTo(clean);
        assertThat(collectives(read(Fixtures.NCCL.replace("sum", ""), Hints.NONE)))
                .isEqualTo(clean);
    }

    @Test
    void p2pIsPeerOnlyWhereThereIsAccess() {
        assertThat(points(read(Fixtures.P2P, Hints.NONE), "source", "destination", "path"))
                .hasSize(9)
                .contains(
                        "gpu0 gpu1 peer {bandwidth=25.0}",
                        "gpu1 gpu0 peer {bandwidth=24.0}",
                        "gpu2 gpu1 auto {bandwidth=14.0}");
    }

    @Test
    void nvbandwidthFollowsItsArrowsAndSumsBothWays() {
        assertThat(points(read(Fixtures.NVBANDWIDTH, Hints.NONE), "source", "destination", "direction"))
                .containsExactly(
                        "gpu1 gpu0 one-way {bandwidth=270.0}",
                        "gpu0 gpu1 one-way {bandwidth=260.0}",
                        "host gpu0 both-ways {bandwidth=41.5}");
    }

    @Test
    void clpeakHasAJobForEachDevice() {
        LogImport text = read(Fixtures.CLPEAK, Hints.NONE);

        assertThat(text.jobs())
                .extracting(ImportedJob::title)
                .containsExactly("clpeak First Board", "clpeak Second Board");
        assertThat(points(text, "benchmark", "type", "vectorWidth"))
                .containsExactly(
                        "bandwidth float 1 {bandwidth=200.0}",
                        "bandwidth float 16 {bandwidth=150.0}",
                        "arithmetic int 2 {throughput=1000.0}",
                        "arithmetic double 4 {throughput=50.25}");
        assertThat(points(read(Fixtures.CLPEAK_XML, Hints.NONE), "type", "vectorWidth"))
                .containsExactly("float 2 {throughput=1234.5}");
    }

    @Test
    void aRowCutInMidNumberIsNotMisread() {
        LogImport found = read("# Size Latency (us)\n8 1.25\n65536 10", Hints.NONE);

        assertThat(collectives(found)).containsExactly("pingpong 2 1 8 {time=1.25}");
        assertThat(found.warnings()).singleElement().asString().startsWith("line 3:");
    }

    @Test
    void logsAsUsersHaveThemReadLikeCleanOnes() {
        List<UnaryOperator<String>> variants = List.of(
                log -> "\ufeffResults from Tuesday\r\n" + log.replace("\n", "\r\n\r\n"),
                log -> log.replaceAll(" {2,}", "\t"),
                log -> log.replaceAll("(?m)^", " 0: "),
                log -> log.replaceAll("(?m)^", "[1,0]<stdout>:"),
                log -> log.replace("\n", "\nnode-1:7:9 [0] NCCL INFO Channel 00 : 0 1 2 3\n"));
        for (String log : Fixtures.ALL) {
            for (UnaryOperator<String> variant : variants) {
                assertThat(everything(variant.apply(log)))
                        .as(variant.apply(log))
                        .isEqualTo(everything(log));
            }
        }
        assertThat(everything(String.join("", Fixtures.ALL)))
                .isEqualTo(Fixtures.ALL.stream()
                        .flatMap(log -> everything(log).stream())
                        .toList());
    }

    @Property(seed = "7", tries = 1500)
    void aMangledLogGivesJobsOrAClearRefusal(@ForAll Random random) {
        StringBuilder log = new StringBuilder(Fixtures.ALL.get(random.nextInt(Fixtures.ALL.size())));
        List<String> noise = List.of(
                "\n",
                " ",
                "0",
                "-",
                ".",
                "99999999999999999999",
                "1e99",
                "\0",
                "#",
                "<",
                "\ud800",
                "N/A",
                "(",
                "2026-01-02");
        for (int edits = 1 + random.nextInt(8); edits > 0 && log.length() > 0; edits--) {
            int at = random.nextInt(log.length());
            log.replace(
                    at,
                    Math.min(log.length(), at + random.nextInt(random.nextBoolean() ? 2 : 60)),
                    noise.get(random.nextInt(noise.size())));
        }
        try {
            for (ImportedJob job : read(log.toString(), TWO_BY_FOUR).jobs()) {
                assertThat(new Sweep(job.request(job.title(), Map.of()).sweep(), 100).size())
                        .isEqualTo(job.failure() == null ? job.size() : Math.max(1, job.size()));
            }
        } catch (InvalidInputException refusal) {
            assertThat(refusal.getMessage()).isNotBlank();
        }
    }

    private static List<String> everything(String log) {
        return read(log, TWO_BY_FOUR).jobs().stream()
                .flatMap(job -> job.measurements("id").samples().stream())
                .map(sample -> sample.spec() + " " + sample.metrics())
                .toList();
    }
}
