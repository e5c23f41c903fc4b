package dev.dryrack.openvx;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.dryrack.kind.InputFiles;
import dev.dryrack.kind.Outcome;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.Function;
import java.util.function.IntBinaryOperator;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Kernels for which the Khronos sample has no fixed answer, on pictures whose answer is plain. */
class DrawnShapesTest {
    private static Outcome run(int width, int height, IntBinaryOperator shade, String... nodes) {
        String pgm = "P2 %s %s 255 ".formatted(width, height)
                + IntStream.range(0, width * height)
                        .mapToObj(i -> "" + shade.applyAsInt(i % width, i / width))
                        .collect(joining(" "));
        ObjectNode spec = Pipelines.graph(width, height, nodes);
        ((ObjectNode) spec.at("/inputs/0")).put("file", "f");
        return Pipelines.run(Pipelines.chip(Pipelines.BOSTAN, ""), spec, id -> Optional.of(pgm.getBytes(UTF_8)));
    }

    /** Each as "x,y x,y", with its ends in order. */
    private static List<String> lines(IntBinaryOperator shade, String params) {
        return run(200, 150, shade, "hough_lines_p in>out 'threshold': 20, 'lineLength': 30, " + params)
                .outputs()
                .at("/out/value")
                .valueStream()
                .map(line -> Stream.of("start", "end")
                        .map(end -> line.get(end + "X") + "," + line.get(end + "Y"))
                        .sorted()
                        .collect(joining(" ")))
                .toList();
    }

    @Test
    void houghFindsSegmentsAndPassesOverShortOnes() {
        assertThat(lines(
                        (x, y) -> (y == 20 && x >= 30 && x <= 170)
                                        || (x == 10 && y >= 40 && y <= 140)
                                        || (x - y == 10 && y >= 50 && y <= 120)
                                        || (y == 140 && x >= 170 && x < 195)
                                ? 255
                                : 0,
                        "'lineGap': 2"))
                .containsExactlyInAnyOrder("170,20 30,20", "10,140 10,40", "130,120 60,50");
    }

    @Test
    void houghBridgesGapsUpToItsLimitAndKeepsToItsAngles() {
        IntBinaryOperator broken = (x, y) -> y == 70 && x >= 10 && x <= 190 && (x < 100 || x > 104) ? 1 : 0;

        assertThat(lines(broken, "'lineGap': 5")).containsExactly("10,70 190,70");
        assertThat(lines(broken, "'lineGap': 4")).containsExactlyInAnyOrder("10,70 99,70", "105,70 190,70");
        assertThat(lines(broken, "'lineGap': 5, 'thetaMax': 1")).isEmpty();
    }

    @Property(seed = "5", tries = 40)
    void houghFindsALineAtAnySlopeWhole(@ForAll long seed) {
        double slope = new Random(seed).nextDouble(-0.9, 0.9);
        IntUnaryOperator row = x -> (int) Math.round(75 + slope * (x - 100));

        assertThat(lines((x, y) -> x >= 30 && x <= 170 && y == row.applyAsInt(x) ? 255 : 0, "'lineGap': 3"))
                .containsExactly("170," + row.applyAsInt(170) + " 30," + row.applyAsInt(30));
    }

    /** Inside a ramp of 3 a column and 4 a row, [-1 0 1] gives (6, 8): a magnitude of 10, at 53 degrees. */
    @ParameterizedTest
    @CsvSource({"3, 4, 1", "-3, 4, 3", "-3, -4, 5", "3, -4, 7"})
    void aRampFillsOneBinOfACell(int across, int down, int bin) {
        JsonNode outputs = run(26, 24, (x, y) -> 128 + across * (x - 12) + down * (y - 12), "hog_cells in>m,b")
                .outputs();

        assertThat(outputs.at("/m/type").asString()).isEqualTo("tensor");
        assertThat(outputs.at("/m/value/1").valueStream().map(JsonNode::asDouble))
                .hasSize(3)
                .element(1)
                .isEqualTo(10.0);
        assertThat(outputs.at("/b/value/1/1").valueStream().map(JsonNode::asDouble))
                .isEqualTo(IntStream.range(0, 9)
                        .mapToObj(i -> i == bin ? 640.0 : 0)
                        .toList());
    }

    /**
     * Steps of 30 and 40 in the two left cells of each row give bins as 3 to 4, twice: 0.424 and 0.566 at length 1. Clipped to
     * 0.5 and scaled again, they are 0.4575 and 0.5392. The window's second block has only the step of 40.
     */
    @Test
    void blocksAreScaledClippedAndScaledAgain() {
        JsonNode windows = run(
                        32,
                        16,
                        (x, y) -> x < 4 ? 0 : x < 12 ? 30 : 70,
                        "hog_cells in>m,b",
                        "hog_features in,m,b>f 'windowWidth': 24, 'windowHeight': 16, 'threshold': 0.5")
                .outputs()
                .at("/f/value/0");
        double[] expected = new double[72];
        expected[0] = expected[18] = 0.4575;
        expected[9] = expected[27] = 0.5392;
        expected[36] = expected[54] = Math.sqrt(0.5);

        assertThat(windows).hasSize(2);
        assertThat(windows.get(0).valueStream().mapToDouble(JsonNode::asDouble).toArray())
                .containsExactly(expected, within(1e-4));
    }

    @Test
    void magnitudeRoundsAndSaturatesPastItsTable() {
        Outcome outcome =
                run(4, 1, (x, y) -> new int[] {0, 1, 11, 255}[x], "convertdepth in>w 'shift': 7", "magnitude w,w>m");

        // The square root of 2 times 0, 128, 1408 and 32640.
        assertThat(Pipelines.samples(outcome, "m")).containsExactly(0, 0, 181, 0, 1991 % 256, 1991 / 256, 255, 127);
    }

    @Test
    void aTableFromAFileIsReadAndMustHaveTheOutputsSize() {
        ByteBuffer table = ByteBuffer.allocate(24).order(ByteOrder.LITTLE_ENDIAN);
        table.asFloatBuffer().put(new float[] {1, 1, 0.5f, 0, Float.NaN, 0});
        InputFiles files =
                id -> Optional.of(id.id().equals("t") ? table.array() : "P2 2 2 255 10 20 30 40".getBytes(UTF_8));
        Function<Integer, Outcome> remap = width -> {
            ObjectNode spec =
                    Pipelines.graph(2, 2, "remap in>out 'file': 't', 'outputHeight': 1, 'outputWidth': " + width);
            ((ObjectNode) spec.at("/inputs/0")).put("file", "f");
            return Pipelines.run(Pipelines.chip(Pipelines.BOSTAN, ""), spec, files);
        };

        assertThat(Pipelines.samples(remap.apply(3), "out")).containsExactly(40, 15, 0);
        assertThatThrownBy(() -> remap.apply(4))
                .hasMessageStartingWith("/spec/nodes/0/params/file: the table has 24 bytes");
    }

    @Test
    void flowFromAStoredPyramidIsThatFromOneMadeInTheFrame() {
        String rest =
                "{'name': 'new', 'width': 160, 'height': 120, 'shift': [5, -3]}, {'name': 'points', 'gridPoints': 30, 'width': 160, 'height': 120}]";
        ObjectNode stored = Pipelines.graph(
                        1, 1, "gaussian_pyramid new>b 'levels': 3", "optical_flow_pyr_lk a,b,points>moved")
                .setAll(Pipelines.json("'inputs': [{'name': 'a', 'width': 160, 'height': 120, 'levels': 3}, " + rest));
        ObjectNode made = Pipelines.graph(
                        1,
                        1,
                        "gaussian_pyramid old>a 'levels': 3",
                        "gaussian_pyramid new>b 'levels': 3",
                        "optical_flow_pyr_lk a,b,points>moved")
                .setAll(Pipelines.json("'inputs': [{'name': 'old', 'width': 160, 'height': 120}, " + rest));

        JsonNode moved = Pipelines.run(stored).outputs().at("/moved/value");

        assertThat(moved).isEqualTo(Pipelines.run(made).outputs().at("/moved/value"));
        // The grid is 7 by 5, so its tenth point starts at (57, 36).
        assertThat(moved.get(9)).hasToString("{\"x\":62,\"y\":33,\"strength\":1.0,\"tracked\":true}");
    }
}
