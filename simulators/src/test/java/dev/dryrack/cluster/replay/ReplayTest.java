package dev.dryrack.cluster.replay;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.dryrack.cluster.collective.Operation;
import dev.dryrack.cluster.fabric.Fabric;
import dev.dryrack.cluster.fabric.Placement;
import dev.dryrack.cluster.hardware.Cluster;
import dev.dryrack.cluster.nccl.NcclCommunicator;
import dev.dryrack.kind.Outcome;
import dev.dryrack.kind.Share;
import dev.dryrack.registry.Kinds;
import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.schema.Json;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class ReplayTest {
    private static final Path CASES = Path.of("src/test/resources/replay");

    private static byte[] lines(String text) {
        return text.replace(";", "\n").getBytes(UTF_8);
    }

    @Test
    void unevenProgramsTakeWhatSimGridSays() throws IOException {
        JsonNode cases = Json.parse(Files.readAllBytes(CASES.resolve("simgrid-3.32.json")));
        assertThat(cases).isNotEmpty();
        for (JsonNode each : cases) {
            Outcome outcome = Replays.run(
                    Files.readAllBytes(CASES.resolve(each.path("trace").asString())),
                    "ideal-cluster",
                    (ObjectNode) each.path("overrides"),
                    Json.object());
            assertThat(outcome.metric("time"))
                    .as("%s", each)
                    .isCloseTo(each.path("microseconds").asDouble(), withinPercentage(0.1));
        }
    }

    @Test
    void aRingTakesItsTimeInEveryFormatAndWrapping() {
        Random random = new Random(1);
        for (int trial = 0; trial < 40; trial++) {
            SeededRing ring = new SeededRing(random);
            String goal = ring.asGoal(random);
            Map<String, byte[]> gzipped = new LinkedHashMap<>();
            ring.asChakra().forEach((name, content) -> gzipped.put("../" + name + ".gz", Replays.gzip(content)));
            gzipped.put("README", lines("Recorded on Monday"));
            List<byte[]> forms = List.of(
                    goal.getBytes(UTF_8),
                    Replays.gzip(("\uFEFF" + goal.replace("\n", " \r\n\r\n").replace(' ', '\t')).getBytes(UTF_8)),
                    Replays.zip(ring.asSimGrid()),
                    Replays.gzip(Replays.tar(ring.asSimGrid())),
                    Replays.tar(ring.asChakra()),
                    Replays.zip(gzipped));
            assertThat(forms)
                    .allSatisfy(form -> assertThat(Replays.run(form).metric("time"))
                            .isCloseTo(ring.time(), withinPercentage(1e-6)));
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aProfiledCollectivesWaitIsNotTransferTime(boolean sizeOnKernel) {
        Cluster a100 = Kinds.standard().catalogue().require("hgx-a100", "").as(Cluster.TYPE, "");
        Random random = new Random(2);
        for (int trial = 0; trial < 20; trial++) {
            SeededProfile profile = new SeededProfile(random);
            double allreduce = NcclCommunicator.alone(new Fabric(a100, 1, profile.ranks, Placement.PACKED))
                    .call(Operation.ALLREDUCE, 4.0 * SeededProfile.ELEMENTS)
                    .time();

            Outcome outcome =
                    Replays.run(Replays.zip(profile.files(sizeOnKernel)), "hgx-a100", Json.object(), Json.object());

            JsonNode step = outcome.details().at("/profiledSteps/0");
            assertThat(step.path("recordedMicroseconds").asDouble())
                    .isEqualTo(profile.computing() + profile.rounds * SeededProfile.RECORDED_TRANSFER);
            assertThat(step.path("simulatedMicroseconds").asDouble())
                    .isCloseTo(profile.computing() + profile.rounds * allreduce, withinPercentage(1e-4));
            assertThat(outcome.breakdown().stream().mapToDouble(Share::time).sum())
                    .isCloseTo(outcome.metric("time"), withinPercentage(1e-4));
        }
    }

    @Test
    void aDamagedTraceRunsOrIsRefusedAndNeverCrashes() {
        Random random = new Random(3);
        int refused = 0;
        for (int trial = 0; trial < 500; trial++) {
            SeededRing ring = new SeededRing(random);
            Map<String, byte[]> files = switch (trial % 5) {
                case 0 -> Map.of("ring.goal", ring.asGoal(random).getBytes(UTF_8));
                case 1 -> ring.asSimGrid();
                case 2 -> ring.asChakra();
                case 3 -> new SeededProfile(random).files(random.nextBoolean());
                default ->
                    Map.of(
                            "",
                            random.nextBoolean()
                                    ? Replays.zip(ring.asChakra())
                                    : Replays.gzip(Replays.tar(ring.asSimGrid())));
            };
            byte[] victim = List.copyOf(files.values()).get(random.nextInt(files.size()));
            victim[random.nextInt(victim.length)] =
                    random.nextBoolean() ? (byte) random.nextInt() : victim[random.nextInt(victim.length)];
            try {
                assertThat(Replays.run(files.containsKey("") ? victim : Replays.zip(files))
                                .metric("time"))
                        .isFinite();
            } catch (InvalidInputException e) {
                assertThat(e.violations().get(0).pointer()).startsWith("/spec/");
                assertThat(e.getMessage()).doesNotContainPattern("\\p{Cc}");
                refused++;
            }
        }
        assertThat(refused).isBetween(165, 480);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0 init x;0 send 1 0 12500;1 recv 0 0 12500                                   | 9
            0 send 1 0 12500 5;1 sleep 1e-5;1 recv -1 -1 12500 5                         | 15
            0 sendRecv 12500 1 25000 1 6 6;1 sendRecv 25000 0 12500 0 6 6                | 3
            0 bcast 12500 1;1 bcast 12500 1                                              | 2
            0 alltoallv 0 0 25000 0 0 12500;1 alltoallv 0 12500 0 0 25000 0              | 3
            num_ranks 1;rank 0 {;calc 1000;calc 2000;calc 2500 cpu 1;}                   | 3
            num_ranks 1;rank 0 {;a: calc 4000;b: calc 2000 cpu 1;b irequires a;}         | 4
            num_ranks 1;rank 0 {;a: calc 4000;b: calc 2000 cpu 1;b requires a;}          | 6
            """)
    void smallTracesTakeTheirTimeOnPaper(String trace, double microseconds) {
        assertThat(Replays.run(lines(trace)).metric("time")).isCloseTo(microseconds, within(1e-9));
    }

    @Test
    void aChakraReceiveDoesNotWaitForTheSendBeforeIt() {
        Map<String, byte[]> files = new HashMap<>();
        for (int rank = 0; rank < 2; rank++) {
            ChakraFile file = new ChakraFile();
            int send = file.add(ChakraFile.SEND, 0, Map.of("comm_dst", 1 - rank, "comm_size", 25_000), List.of());
            file.add(ChakraFile.RECEIVE, 0, Map.of("comm_src", 1 - rank), List.of(send));
            files.put("swap." + rank + ".et", file.bytes());
        }
        assertThat(Replays.run(Replays.zip(files)).metric("time")).isCloseTo(3, within(1e-9));
    }

    @Test
    void chakrasGroupsComeFromASideFile() {
        Map<String, byte[]> files = new HashMap<>(Map.of("groups.json", lines("{\"1\": [0, 1], \"2\": [2, 3]}")));
        for (int rank = 0; rank < 4; rank++) {
            ChakraFile file = new ChakraFile();
            file.add(
                    ChakraFile.COLLECTIVE,
                    0,
                    Map.of("comm_type", 2, "comm_size", 12_500 * (1 + rank / 2), "pg_name", "" + (1 + rank / 2)),
                    List.of());
            files.put("pairs." + rank + ".et", file.bytes());
        }
        // Each of the second pair sends its block of 25,000 bytes to the other.
        assertThat(Replays.run(Replays.zip(files)).metric("time")).isCloseTo(3, within(1e-9));
    }

    @Test
    void oneRanksProfileStandsForAllAndSaysSo() {
        SeededProfile profile = new SeededProfile(new Random(4));
        Outcome outcome =
                Replays.run(profile.files(true).values().iterator().next(), "hgx-a100", Json.object(), Json.object());
        assertThat(outcome.details().path("ranks").asInt()).isEqualTo(profile.ranks);
        assertThat(outcome.warnings()).anyMatch(warning -> warning.contains("holds only 1 of"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0 init;0 recv 1 0 8;1 recv 0 0 8                          | rank 0, line 2: deadlock
            0 init;1 init;1 isend 0 7 8                               | rank 1, line 3
            0 init;2 init                                             | rank 1 is missing
            0 init;0 send 4 0 8                                       | rank 0, line 2: rank 4 is missing
            0 init;;0 send 1 0 many                                   | rank 0, line 3: expected a count
            0 barrier;1 init                                          | rank 0, line 1: rank 1 never joins
            0 barrier;1 bcast 8                                       | rank 1, line 2: it calls bcast
            num_ranks 1;rank 0 {;a: calc 1;a requires b;}             | rank 0, line 4
            num_ranks 1;rank 0 {;a: calc 1;a requires a;}             | rank 0, line 3
            num_ranks 2;rank 0 {;}                                    | rank 1 is missing
            {"traceEvents": [{"ph": "X", "cat": "kernel"}]}           | event 1
            Dear Sir                                                  | expected a Chakra
            """)
    void aFaultIsNamedWithItsRankAndPlace(String trace, String words) {
        assertThatThrownBy(() -> Replays.run(lines(trace)))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining(words);
    }

    @Test
    void aChakraFileThatIsCutShortNamesItsRecord() {
        Map<String, byte[]> files = new SeededRing(new Random(5)).asChakra();
        files.compute("ring.1.et", (name, content) -> Arrays.copyOf(content, content.length - 3));
        assertThatThrownBy(() -> Replays.run(Replays.zip(files)))
                .hasMessageMatching(".*rank 1, record \\d+ of ring.1.et: it is cut short.*");
    }

    @Test
    void anArchivePastItsLimitsIsRefused() {
        byte[] zeros = new byte[3 << 20];
        for (byte[] bomb : List.of(
                Replays.gzip(zeros),
                Replays.zip(Map.of("a", zeros)),
                Replays.zip(Map.of("a.gz", Replays.gzip(zeros))),
                Replays.gzip(Replays.tar(Map.of("a", zeros))))) {
            assertThatThrownBy(() -> new Upload(bomb, 2 << 20)
                            .forEachFile((name, in) -> in.transferTo(OutputStream.nullOutputStream())))
                    .hasMessageContaining("at most 2 MiB when unpacked");
        }
        Map<String, byte[]> many = new HashMap<>();
        IntStream.rangeClosed(0, Upload.MAX_ENTRIES).forEach(entry -> many.put("" + entry, new byte[0]));
        assertThatThrownBy(() -> new Upload(Replays.zip(many)).claimedSize())
                .hasMessageContaining("at most 100,000 entries");
    }
}
