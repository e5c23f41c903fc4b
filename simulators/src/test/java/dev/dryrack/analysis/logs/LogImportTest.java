package dev.dryrack.analysis.logs;

import static dev.dryrack.analysis.logs.Imports.TWO_BY_FOUR;
import static dev.dryrack.analysis.logs.Imports.collectives;
import static dev.dryrack.analysis.logs.Imports.points;
import static dev.dryrack.analysis.logs.Imports.read;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.dryrack.job.Sweep;
import dev.dryrack.registry.Kinds;
import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.schema.Violation;
import dev.dryrack.text.Text;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LogImportTest {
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

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2026-03-01T22:15:00+02:00",
                "2026-03-01T22:15:00+0200",
                "2026-03-01 14:45:00.123 -0530",
                "2026-03-01 20:15 - start"
            })
    void aTimeKeepsItsOffset(String printed) {
        assertThat(read(printed + "\n" + Fixtures.NCCL, Hints.NONE)
                        .jobs()
                        .get(0)
                        .provenance())
                .containsEntry("measuredAt", "2026-03-01T20:15:00Z");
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

    @Property(seed = "7", tries = 800)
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
