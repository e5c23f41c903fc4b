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
import dev.dryrack.text.Text;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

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
                                Stream.of(printed(sample.metrics())))
                        .filter(word -> !word.isEmpty())
                        .collect(joining(" ")))
                .toList();
    }

    /** Without the rates that follow from the time. */
    private static String printed(Map<String, Double> metrics) {
        var sorted = new TreeMap<>(metrics);
        sorted.keySet().removeAll(List.of("algorithmBandwidth", "busBandwidth"));
        return sorted.toString();
    }

    private static List<String> collectives(LogImport found) {
        return points(found, "operation", "nodes", "ranksPerNode", "bytes", "totalBytes");
    }

    @Test
    void ncclHasTheRatesThatPeopleQuote() {
        // 8 MB in 200 us, and among four ranks each link carries 2 x 3/4 of that.
        assertThat(read(Fixtures.NCCL, Hints.NONE)
                        .jobs()
                        .get(0)
                        .measurements("id")
                        .samples()
                        .get(1)
                        .metrics())
                .containsEntry("algorithmBandwidth", 40.0)
                .containsEntry("busBandwidth", 60.0);
    }

    @Test
    void eachTableHasItsOwnQuestionsAndAnswers() {
        String log = "# OSU MPI Allreduce Latency Test v5.9\n# Size  Avg Latency(us)\n4 1.50\n".repeat(2);
        List<String> first = List.of("2:nodes:2", "0:ranksPerNode:1");

        assertThat(LogImport.questions(log, new Answers(Hints.NONE, List.of())))
                .extracting(Question::line)
                .containsExactly(2, 2, 5, 5);
        assertThat(LogImport.questions(log, new Answers(Hints.NONE, first)))
                .extracting(question -> question.line() + " " + question.parameter())
                .containsExactly("5 nodes");
        assertThat(points(
                        LogImport.read(log, new Answers(new Hints(8, null, null, null), first), Kinds.standard()),
                        "nodes"))
                .containsExactly("2 {meanTime=1.5}", "8 {meanTime=1.5}");
        assertThatThrownBy(() -> new Answers(Hints.NONE, List.of("2:nodes:many")))
                .hasMessageStartingWith("/answer");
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
                        "bistream 2 1 1 {bandwidth=0.007}",
                        "barrier 2 4 {meanTime=4.75}");
        assertThat(found.warnings()).isEmpty();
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
    void nvbandwidthsWriteTestSendsFromItsRowsAndBothWaysAreSummed() {
        assertThat(points(read(Fixtures.NVBANDWIDTH, Hints.NONE), "source", "destination", "direction"))
                .containsExactly(
                        "gpu0 gpu1 one-way {bandwidth=270.0}",
                        "gpu1 gpu0 one-way {bandwidth=260.0}",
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

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            # count, redop, root | busbw | in place | collective and layout
            250000000 float sum -1  | 187.50 | 0   | allreduce 2 8
            15625000 float sum -1   | 93.75  | 0   | reduce-scatter 2 8
            15625000 float none -1  | 93.75  | 0   | allgather 2 8
            15625000 float none -1  | 93.75  | N/A | alltoall 2 8
            31250000 half none -1   | 93.75  | N/A | alltoall 2 8
            250000000 float sum -1  | 100.00 | N/A | sendrecv 2 8
            250000000 float sum 0   | 100.00 | 0   | reduce 2 8
            250000000 float none 0  | 100.00 | 0   | bcast 2 8
            """)
    void ncclsColumnsNameTheCollective(String cells, String busbw, String inPlace, String expected) {
        String log = Fixtures.NCCL_HEADING
                + "1000000000 %s 10000 100.00 %s 0 10000 100.00 %s %s\n".formatted(cells, busbw, busbw, inPlace);

        assertThat(points(read(log, new Hints(2, 8, null, null)), "operation", "nodes", "ranksPerNode"))
                .containsExactly(expected + " {time=10000.0}");
    }

    @Test
    void whatTheColumnsLeaveOpenIsAskedForAndWhatTheySettleStands() {
        String unchecked = Fixtures.NCCL_HEADING
                + "1000000000 15625000 float none -1 10000 100.00 93.75 N/A 10000 100.00 93.75 N/A\n";
        LogImport overruled =
                read(Fixtures.NCCL_HEADING + Fixtures.ALLREDUCE_OF_16, new Hints(2, null, "alltoall", null));

        assertThatThrownBy(() -> read(unchecked, new Hints(2, 8, null, null)))
                .hasMessageEndingWith("one of allgather, alltoall");
        assertThatThrownBy(() -> read(Fixtures.NCCL_HEADING + Fixtures.ALLREDUCE_OF_16, Hints.NONE))
                .hasMessageContaining("has 16 ranks");
        assertThat(collectives(overruled)).containsExactly("allreduce 2 8 1000000000 {time=10000.0}");
        assertThat(overruled.warnings()).singleElement().asString().contains("stands over operation alltoall");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "$ mpirun -np 16 -H a:8,b:8 ./all_reduce_perf -n 20 -N 3",
                "+ srun -N2 --ntasks-per-node=8 all_reduce_perf",
                "mpirun -np 2 -N 1 all_reduce_perf -g 8\n# nThread 1 nGpus 8",
                "a:1:1 [0] NCCL INFO comm 0x1 rank 0 nRanks 16 nNodes 2 localRanks 8 localRank 0 MNNVL 0",
                "# Rank 0 Pid 1 on a device 0 [0x1] G\n...\n# Rank 15 Pid 9 on b device 7 [0x8] G"
            })
    void otherLinesSettleTheLayout(String preamble) {
        assertThat(collectives(read(preamble + "\n" + Fixtures.NCCL_HEADING + Fixtures.ALLREDUCE_OF_16, Hints.NONE)))
                .containsExactly("allreduce 2 8 1000000000 {time=10000.0}");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            mpirun -x NCCL_ALGO=RING -x NCCL_PROTO=Simple all_reduce_perf | ring simple
            a:1:1 [0] NCCL INFO NCCL_ALGO set by environment to NVLSTree  | nvls auto
            export NCCL_ALGO="ring;allreduce:tree"                        | tree auto
            export NCCL_ALGO=Ring,Tree                                    | auto auto
            export NCCL_ALGO=^NVLS                                        | auto auto
            '# export NCCL_ALGO=Ring'                                     | auto auto
            """)
    void aForcedAlgorithmIsRead(String line, String expected) {
        assertThat(points(read(line + "\n" + Fixtures.NCCL, Hints.NONE), "algorithm", "protocol"))
                .first()
                .asString()
                .startsWith(expected);
    }

    @Test
    void interleavedTasksStayApartAndAParallelShellNamesTheHosts() {
        LogImport found = read("""
                n1: # OSU MPI Allreduce Latency Test
                n2: # OSU MPI All-to-All Personalized Exchange Latency Test
                n1: # Size Avg Latency(us)
                n2: # Size Avg Latency(us)
                n2: 4 500.00
                n1: 4 10.00
                """, new Hints(1, 4, null, null));

        assertThat(collectives(found))
                .containsExactly("allreduce 1 4 4 {meanTime=10.0}", "alltoall 1 4 4 {meanTime=500.0}");
        assertThat(found.jobs())
                .extracting(job -> job.provenance().get("hosts"))
                .containsExactly("n1", "n2");
    }

    @Test
    void noRowIsDroppedOrInventedInSilence() {
        LogImport found = read("""
                # Size Latency (us)
                256 1.50
                WARN unused512 1.75
                \0\0 1,024 2.00
                2048 1,002.25
                4096 3,50
                We saw this in
                2025 7.5
                8192 9.5 is what we hoped for
                """, Hints.NONE);

        assertThat(points(found, "bytes")).containsExactly("256 {time=1.5}", "1024 {time=2.0}", "2048 {time=1002.25}");
        assertThat(found.warnings())
                .extracting(warning -> warning.substring(0, 6))
                .containsExactly("line 3", "line 6", "line 8", "line 9");
    }

    @Test
    void aPairIsInOneNodeIfItsCommandOrItsSpeedSaysSo() {
        String table = "# Size Latency (us)\n1 %s\n";

        assertThat(collectives(read(table.formatted("0.21"), Hints.NONE)))
                .containsExactly("pingpong 1 2 1 {time=0.21}");
        assertThat(collectives(read("mpirun -np 2 -H a:2 osu_latency\n" + table.formatted("1.20"), Hints.NONE)))
                .containsExactly("pingpong 1 2 1 {time=1.2}");
    }

    @Test
    void perftestHasItsOwnUnitsAndDirections() {
        // 10,000 MiB/s is 10.48576 GB/s, and 760 Gb/s is 95 GB/s.
        assertThat(points(read(Fixtures.PERFTEST, Hints.NONE), "library", "operation", "memory", "bytes"))
                .containsExactly(
                        "verbs stream host 65536 {bandwidth=10.48576}",
                        "verbs bistream device 65536 {bandwidth=95.0}",
                        "verbs fetch host 2 {time=1.9}");
    }

    @Test
    void osusOtherTestsAreReadAsThemselvesOrNotAtAll() {
        String pairs =
                "# OSU MPI Multiple Bandwidth / Message Rate Test v7.4\n# [ pairs: 4 ] [ window size: 64 ]\n# Size MB/s Messages/s\n1024 2000.00 1953125.00\n";

        assertThat(collectives(read(pairs, Hints.NONE))).containsExactly("multistream 2 4 1024 {bandwidth=2.0}");
        assertThat(points(
                        read("# OSU NCCL-CUDA Allreduce Latency Test\n# Size Avg Latency(us)\n4 9.00\n", TWO_BY_FOUR),
                        "library"))
                .containsExactly("nccl {meanTime=9.0}");
        assertThatThrownBy(() -> read("# OSU MPI_Put Latency Test v7.4\n# Size Latency (us)\n8 1.20\n", Hints.NONE))
                .hasMessageContaining("MPI_Put");
    }

    @Test
    void ncclsJsonIsReadAndItsEnvironmentIsNotKept() {
        LogImport found = read(Fixtures.NCCL_JSON, Hints.NONE);
        String cut = Fixtures.NCCL + Fixtures.NCCL_JSON.substring(0, Fixtures.NCCL_JSON.indexOf("NCCL_ALGO"));

        assertThat(points(found, "operation", "nodes", "ranksPerNode", "algorithm"))
                .containsExactly("allreduce 2 1 tree {time=200.0}");
        assertThat(found.text()
                        + found.jobs().get(0).provenance()
                        + read(cut, Hints.NONE).text())
                .doesNotContain("hunter2");
        assertThat(collectives(read(found.text(), Hints.NONE))).isEqualTo(collectives(found));
    }

    @Test
    void aJobKeepsItsOwnRunsEvidenceAndTimeButNoOtherVariable() {
        LogImport found = read(
                "Sun Mar  1 22:15:00 UTC 2026\nmpirun -x TOKEN=hunter2 -x NCCL_P2P_DISABLE=1 all_reduce_perf\n"
                        + Fixtures.NCCL + Fixtures.NCCL,
                Hints.NONE);

        assertThat(found.jobs().get(0).provenance())
                .containsEntry("evidence.no-peer-access", "line 2: NCCL_P2P_DISABLE=1")
                .containsEntry("device", "GPU")
                .containsEntry("measuredAt", "2026-03-01T22:15:00Z");
        assertThat(found.jobs().get(1).provenance()).doesNotContainKey("evidence.no-peer-access");
    }

    @Test
    void aByteOrderMarkSaysHowTextIsEncoded() {
        assertThat(Text.decode(Fixtures.OSU.getBytes(StandardCharsets.UTF_16))).isEqualTo(Fixtures.OSU);
        assertThat(Text.decode(("\ufeff" + Fixtures.OSU).getBytes(StandardCharsets.UTF_16LE)))
                .isEqualTo(Fixtures.OSU);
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
                log -> log.replaceAll("(?m)^", "[pod/launcher-x7/launcher] "),
                log -> log.replaceAll("(?m)^", "[prterun-n1-12@1,0]<stdout>: "),
                log -> log.replaceAll("(?m)^", "app-1  | "),
                log -> log.replaceAll("(?m)^", "(Worker pid=12, ip=10.0.0.1) "),
                log -> log.replaceAll("(?m)^", "> "),
                log -> numbered(log, "2026-03-01T10:00:%02d.123456Z stdout F "),
                log -> numbered(log, "Mar  1 10:00:%02d n1 bench[77]: "),
                log -> numbered(log, "[10:00:%02d] "),
                log -> numbered(log, "%6d\t"),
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
        StringBuilder log = new StringBuilder(
                random.nextInt(8) == 0 ? Fixtures.NCCL_JSON : Fixtures.ALL.get(random.nextInt(Fixtures.ALL.size())));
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

    private static String numbered(String log, String prefix) {
        List<String> lines = log.lines().toList();
        return IntStream.range(0, lines.size())
                .mapToObj(i -> prefix.formatted(i) + lines.get(i) + "\n")
                .collect(joining());
    }

    private static List<String> everything(String log) {
        return read(log, TWO_BY_FOUR).jobs().stream()
                .flatMap(job -> job.measurements("id").samples().stream())
                .map(sample -> sample.spec() + " " + sample.metrics())
                .toList();
    }
}
