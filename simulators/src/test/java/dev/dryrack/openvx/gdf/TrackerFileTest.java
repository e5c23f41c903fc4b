package dev.dryrack.openvx.gdf;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.dryrack.openvx.Pipelines;
import dev.dryrack.schema.InvalidInputException;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Files with cameras, pyramids, delays, remaps and vendors' kernels. */
class TrackerFileTest {
    private static final String TRACKER = """
            data frame = image:160,120,RGBA
            camera frame 0
            data one = pyramid:3,half,160,120,U008
            data some = array:KEYPOINT,40
            data pyramids = delay:one,2
            data points = delay:some,2
            data grey = image-virtual:0,0,U008
            data least = scalar:FLOAT32,30
            data yes = scalar:BOOL,1
            node org.khronos.openvx.channel_extract frame !CHANNEL_G grey
            node org.khronos.openvx.fast_corners grey least yes points[0]
            graph auto-age pyramids points
            graph save-and-reset first
            data grey = image-virtual:0,0,U008
            data flat = image-virtual:160,120,U008
            data table = remap:160,120,160,120:INIT,hflip
            data epsilon = scalar:FLOAT32,0.01
            data iterations = scalar:UINT32,5
            data no = scalar:BOOL,0
            data window = scalar:SIZE,6
            data small = image:40,30,U008
            node org.khronos.openvx.channel_extract frame !CHANNEL_G grey
            node org.khronos.openvx.remap grey table !NEAREST_NEIGHBOR flat
            node org.khronos.openvx.gaussian_pyramid flat pyramids[0]
            node org.khronos.openvx.optical_flow_pyr_lk pyramids[-1] pyramids[0] points[-1] points[-1] points[0] \\
                !VX_TERM_CRITERIA_BOTH epsilon iterations no window
            node org.khronos.openvx.not pyramids[0][2] small
            graph save-and-reset second
            graph launch second
            """;

    @Test
    void aDelaysEarlierSlotIsAnInputAndItsCurrentOneAnOutput() {
        GdfConversion conversion = GdfConversion.of(TRACKER);
        JsonNode spec = conversion.spec();

        assertThat(spec.get("inputs").findValuesAsString("name")).containsExactly("frame", "pyramids_1", "points_1");
        assertThat(spec.at("/inputs/0/format").asString()).isEqualTo("RGBX");
        assertThat(spec.at("/nodes/1/params/matrix")).hasToString("[[-1.0,0.0,159.0],[0.0,1.0,0.0]]");
        assertThat(spec.at("/nodes/3/inputs")).hasToString("[\"pyramids_1\",\"pyramids_0\",\"points_1\"]");
        assertThat(spec.at("/nodes/3/params"))
                .hasToString("{\"termination\":\"both\",\"epsilon\":0.01,\"numIterations\":5,\"windowDimension\":6}");
        assertThat(conversion.warnings())
                .anyMatch(warning -> warning.startsWith("line 10: a job is one graph"))
                .anyMatch(warning -> warning.contains("camera 0"));
        JsonNode outputs = Pipelines.run(spec).outputs();
        assertThat(outputs.propertyNames())
                .containsExactly("pyramids_0.0", "pyramids_0.1", "pyramids_0.2", "points_0", "small");
        assertThat(outputs.at("/points_0/value")).hasSize(40);
    }

    @Test
    void estimatesAreReadOnlyIfTheFlagSaysSo() {
        assertThat(GdfConversion.of(TRACKER.replace("iterations no", "iterations yes"))
                        .spec()
                        .at("/nodes/3/inputs"))
                .hasSize(4);
    }

    @Test
    void aVendorsKernelRunsOnceItsCostIsGiven() {
        GdfConversion conversion = GdfConversion.of("""
                import vx_opencv
                data in = image:64,48,U008
                data blurred = image-virtual:0,0,U008
                data out = image:64,48,U008
                data size = scalar:INT32,5
                node org.khronos.openvx.not blurred out
                node org.opencv.medianblur in blurred size
                """);
        JsonNode node = conversion.spec().at("/nodes/1");

        assertThat(node.get("kernel").asString()).isEqualTo("custom");
        assertThat(node.get("outputs")).hasToString("[\"blurred\"]");
        assertThat(conversion.warnings())
                .anyMatch(warning -> warning.startsWith("line 7") && warning.contains("cost must be given"));
        assertThatThrownBy(() -> Pipelines.run(conversion.spec()))
                .hasMessageStartingWith("/spec/nodes/1/params/cyclesPerPixel: is needed");
        ((ObjectNode) node.get("params")).put("cyclesPerPixel", 20);
        assertThat(Pipelines.run(conversion.spec())
                        .details()
                        .at("/cyclesPerPixel/org.opencv.medianblur")
                        .asDouble())
                .isEqualTo(20);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            pyramids[0][2] | pyramids[0][3] | line 27: "pyramids_0" (line 5) has the levels 0 to 2
            pyramids[-1]   | pyramids[-2]   | line 25: "pyramids" (line 5) has the slots 0 to -1
            3,half         | 3,0.7          | line 24: "pyramids_0" (line 5) has the scale 0.7
            delay:one      | delay:two      | line 24: "pyramids" (line 5) needs the name of a data object
            """)
    void aFaultIsNamedWithItsLine(String from, String to, String message) {
        assertThatThrownBy(() -> GdfConversion.of(TRACKER.replace(from, to))).hasMessageStartingWith(message);
    }

    @Test
    void howItIsSavedMakesNoDifference() {
        assertThat(GdfConversion.of("\uFEFF"
                                + TRACKER.replace("\n", "\r\n\r\n")
                                        .replace("\\\r\n\r\n", "\\\r\n")
                                        .replace(" ", "\t")
                                        .replace("KEYPOINT", "keypoint"))
                        .spec())
                .isEqualTo(GdfConversion.of(TRACKER).spec());
    }

    @Property(seed = "5", tries = 500)
    void aDamagedFileConvertsOrIsRefusedByLine(@ForAll long seed) {
        Random random = new Random(seed);
        int at = random.nextInt(TRACKER.length() - 8);
        String damaged = TRACKER.substring(0, at)
                + " ,:[]0-9.\n".charAt(random.nextInt(10))
                + TRACKER.substring(at + random.nextInt(8));
        try {
            assertThat(GdfConversion.of(damaged).spec().get("nodes")).isNotEmpty();
        } catch (InvalidInputException e) {
            assertThat(e).hasMessageStartingWith("line ");
        }
    }
}
