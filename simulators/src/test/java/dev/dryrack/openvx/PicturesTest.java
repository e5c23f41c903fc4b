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
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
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
}
