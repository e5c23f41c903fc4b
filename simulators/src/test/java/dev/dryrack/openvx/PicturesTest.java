package dev.dryrack.openvx;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.dryrack.kind.Outcome;
import dev.dryrack.schema.Json;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.node.ObjectNode;

class PicturesTest {
    private static Outcome run(byte[] file, String... nodes) {
        ObjectNode spec = Pipelines.graph(1, 1, nodes)
                .set("inputs", Json.array().add(Pipelines.json("'name': 'in', 'format': 'U8', 'file': 'f'")));
        return Pipelines.run(Pipelines.chip(Pipelines.BOSTAN, ""), spec, id -> Optional.of(file));
    }

    private static int[] read(byte[] file) {
        return Pipelines.samples(run(file, "or in,in>out"), "out");
    }

    private static byte[] encode(BufferedImage picture, String format) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        ImageIO.write(picture, format, bytes);
        return bytes.toByteArray();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "P2 2 2 255 0 85 170 255",
                "P2\r\n# by hand\r\n2 2\r\n3\r\n0 1\r\n2 3\r\n",
                "P5\n2 2\n255\n\0U\u00aa\u00ff",
                "P5\r\n2 2\r\n255\r\n\0U\u00aa\u00ff",
                "P5 2 2 65535\n\0\0UU\u00aa\u00aa\u00ff\u00ff"
            })
    void everyFormOfPgmGivesTheSamePixels(String file) {
        assertThat(read(file.getBytes(ISO_8859_1))).containsExactly(0, 85, 170, 255);
    }

    @ParameterizedTest
    @ValueSource(ints = {BufferedImage.TYPE_3BYTE_BGR, BufferedImage.TYPE_4BYTE_ABGR, BufferedImage.TYPE_BYTE_INDEXED})
    void aColourPictureReadAsGreyGivesItsLuma(int type) throws IOException {
        BufferedImage picture = new BufferedImage(3, 1, type);
        picture.setRGB(0, 0, 3, 1, new int[] {0xFFFF0000, 0xFF00FF00, 0xFF666666}, 0, 3);

        assertThat(read(encode(picture, "png"))).containsExactly(54, 182, 0x66);
    }

    @Test
    void anOutputPictureReadsBackAsTheSameSamples() {
        Outcome outcome = Pipelines.run(Pipelines.graph(40, 30, "not in>out"));

        assertThat(read(Pipelines.artifact(outcome, "out.png"))).isEqualTo(Pipelines.samples(outcome, "out"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"png", "jpeg"})
    void aFileThatIsCutShortIsRefused(String format) throws IOException {
        BufferedImage picture = new BufferedImage(200, 200, BufferedImage.TYPE_BYTE_GRAY);
        picture.getRaster()
                .setSamples(
                        0, 0, 200, 200, 0, new Random(1).ints(40_000, 0, 256).toArray());
        byte[] file = encode(picture, format);

        assertThat(read(file)).hasSize(40_000);
        assertThatThrownBy(() -> read(Arrays.copyOf(file, file.length / 2)))
                .hasMessageStartingWith("/spec/inputs/0/file")
                .hasMessageContaining("damaged");
    }

    @Test
    void aHugePictureIsRefusedFromItsHeader() throws IOException {
        byte[] file = encode(new BufferedImage(1, 1, BufferedImage.TYPE_BYTE_GRAY), "png");
        ByteBuffer.wrap(file).putInt(16, 30_000).putInt(20, 30_000);

        assertThatThrownBy(() -> read(file))
                .hasMessageStartingWith("/spec/inputs/0/file")
                .hasMessageContaining("not 30000x30000");
    }

    /** The Khronos sample has no area scaling to compare with. Half of the row is 1.5 pixels. */
    @Test
    void areaScalingWeighsPixelsByWhatIsCovered() {
        Outcome outcome = run(
                "P2 3 1 255 30 60 120".getBytes(ISO_8859_1),
                "scale_image in>out 'type': 'area', 'outputWidth': 2, 'outputHeight': 1");

        assertThat(Pipelines.samples(outcome, "out")).containsExactly(40, 100);
    }

    /** The stored rows are 10 20 30 and 40 50 60. The tag names the sides at which they and their columns start. */
    @ParameterizedTest
    @CsvSource({
        "1, 3, 10 20 30 40 50 60",
        "2, 3, 30 20 10 60 50 40",
        "3, 3, 60 50 40 30 20 10",
        "4, 3, 40 50 60 10 20 30",
        "5, 2, 10 40 20 50 30 60",
        "6, 2, 40 10 50 20 60 30",
        "7, 2, 60 30 50 20 40 10",
        "8, 2, 30 60 20 50 10 40"
    })
    void aPictureIsTurnedAsItsExifTagSays(int tag, int width, String upright) throws IOException {
        BufferedImage picture = new BufferedImage(3, 2, BufferedImage.TYPE_BYTE_GRAY);
        picture.getRaster().setSamples(0, 0, 3, 2, 0, new int[] {10, 20, 30, 40, 50, 60});
        byte[] chunk = ByteBuffer.allocate(38)
                .putInt(26)
                .put("eXIf".getBytes(ISO_8859_1))
                .put(exif(tag))
                .array();
        byte[] segment = ByteBuffer.allocate(36)
                .putInt(0xFFE10022)
                .put("Exif\0\0".getBytes(ISO_8859_1))
                .put(exif(tag))
                .array();

        assertThat(read(insert(encode(picture, "png"), 33, chunk)))
                .containsExactly(Arrays.stream(upright.split(" "))
                        .mapToInt(Integer::parseInt)
                        .toArray());
        assertThat(run(insert(encode(picture, "jpeg"), 20, segment), "not in>out")
                        .outputs()
                        .at("/out/width")
                        .asInt())
                .isEqualTo(width);
    }

    /** A big-endian TIFF header, and a directory of one entry. */
    private static byte[] exif(int orientation) {
        return ByteBuffer.allocate(26)
                .putInt(0x4D4D002A)
                .putInt(8)
                .putShort((short) 1)
                .putInt(0x01120003)
                .putInt(1)
                .putShort((short) orientation)
                .array();
    }

    private static byte[] insert(byte[] file, int at, byte[] more) {
        return ByteBuffer.allocate(file.length + more.length)
                .put(file, 0, at)
                .put(more)
                .put(file, at, file.length - at)
                .array();
    }

    /** Pure red of 5x3 has Y 54, U 128 - 29 and V 128 + 127. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            "'seed': 1"                                 | not in>out                            | 5 | 3 | 201
            "'seed': 1"                                 | channel_extract in>out 'channel': 'r' | 5 | 3 | 255
            "'seed': 1"                                 | channel_extract in>out 'channel': 'y' | 4 | 2 | 54
            "'format': 'IYUV', 'width': 8, 'height': 6" | channel_extract in>out 'channel': 'u' | 4 | 3 | 99
            "'format': 'YUYV', 'width': 10"             | channel_extract in>out 'channel': 'v' | 5 | 6 | 255
            """)
    void aPictureIsBroughtToTheFormatAndSizeThatAreNeeded(String fields, String node, int width, int height, int sample)
            throws IOException {
        BufferedImage picture = new BufferedImage(5, 3, BufferedImage.TYPE_3BYTE_BGR);
        picture.setRGB(0, 0, 5, 3, IntStream.generate(() -> 0xFF0000).limit(15).toArray(), 0, 5);
        byte[] file = encode(picture, "png");
        ObjectNode spec = Pipelines.graph(1, 1, node)
                .set("inputs", Json.array().add(Pipelines.json("'name': 'in', 'file': 'f', " + fields)));

        Outcome outcome = Pipelines.run(Pipelines.chip(Pipelines.BOSTAN, ""), spec, id -> Optional.of(file));

        assertThat(outcome.outputs().at("/out/width").asInt()).isEqualTo(width);
        assertThat(Pipelines.samples(outcome, "out")).hasSize(width * height).containsOnly(sample);
    }

    @Test
    void aScaledPictureHasTheMeanOfWhatEachPixelCoversAndSaysSo() {
        ObjectNode spec = Pipelines.graph(2, 1, "copy in>out");
        ((ObjectNode) spec.at("/inputs/0")).put("file", "f");

        Outcome outcome = Pipelines.run(
                Pipelines.chip(Pipelines.BOSTAN, ""),
                spec,
                id -> Optional.of("P2 3 2 255 30 60 120 50 80 140".getBytes(ISO_8859_1)));

        assertThat(Pipelines.samples(outcome, "out")).containsExactly(50, 110);
        assertThat(outcome.warnings()).contains("the picture for in is 3x2, and was scaled to 2x1 U8");
    }
}
