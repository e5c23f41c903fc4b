package dev.dryrack.openvx.gdf;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.dryrack.openvx.Pipelines;
import dev.dryrack.openvx.kernel.Kernels;
import dev.dryrack.schema.InvalidInputException;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class GdfConversionTest {
    private static final String FILE = """
            # Finds edges in a sheared frame.
            data frame = image:64,48,RGB2:READ,frames/a.rgb
            data yuv = image-virtual:0,0,NV12
            data luma = virtual-image:0,0,VIRT
            data sheared = image-virtual:32,24,U008
            data edges = image:32,24,U008
            data shear = matrix:FLOAT32,2,3:INIT,{1;0;0.5;1;-3;4}
            data limits = threshold:RANGE,U008,U008:INIT,80,100
            data size = scalar:INT32,3
            node org.khronos.openvx.color_convert frame yuv
            node org.khronos.openvx.channel_extract yuv !CHANNEL_Y luma
            node org.khronos.openvx.warp_affine luma shear !BILINEAR sheared attr:BORDER_MODE:CONSTANT,7
            node org.khronos.openvx.canny_edge_detector sheared limits size !NORM_L1 edges
            """;

    @Test
    void aFileBecomesASpecThatRuns() {
        GdfConversion conversion = GdfConversion.of(FILE);

        assertThat(conversion.spec().at("/nodes/2/params"))
                .hasToString(
                        "{\"matrix\":[[1,0.5,-3],[0,1,4]],\"type\":\"bilinear\",\"outputWidth\":32,\"outputHeight\":24}");
        assertThat(conversion.spec().at("/border/constantValue").asInt()).isEqualTo(7);
        assertThat(conversion.warnings())
                .contains(
                        "line 2: \"frame\" would be read from \"frames/a.rgb\", so the shapes pattern stands in for it");
        assertThat(Pipelines.run(conversion.spec()).outputs().propertyNames()).containsExactly("edges");
    }

    private static final String OBJECTS = """
            data a = uniform-image:32,16,U008,0x40
            data s = uniform-image:32,16,S016,-300
            data c = uniform-image:32,16,RGB2,{1;2;3}
            data shift = scalar:INT32,2
            data half = scalar:FLOAT32,0.5f
            data on = scalar:BOOL,1
            data three = scalar:INT32,3
            data taps = convolution:3,1:SCALE,4:INIT,{1;2;-1}
            data cross = matrix:UINT8,3,3:INIT,{0;255;0;255;255;255;0;255;0}
            data view = matrix:FLOAT32,3,3:INIT,{1;4;7;2;5;8;3;6;9}
            data limit = threshold:BINARY,U008,U001:INIT,95
            data bins = distribution:8,16,128
            data points = array:KEYPOINT,100
            data count = scalar:UINT32,0
            data out = image:32,16,U008
            data wide = image:32,16,S016
            data small = image:16,8,U008
            """;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            multiply a a half !WRAP !ROUND_POLICY_TO_NEAREST_EVEN wide | {"scale":0.5,"overflowPolicy":"wrap","roundingPolicy":"to_nearest_even","outputFormat":"S16"}
            convertdepth s out !SATURATE shift | {"outputFormat":"U8","policy":"saturate","shift":2}
            channel_extract c !VX_CHANNEL_2 out | {"channel":"2"}
            custom_convolution a taps wide | {"conv":[[1,2,-1]],"scale":4,"outputFormat":"S16"}
            non_linear_filter !NONLINEAR_FILTER_MIN a cross out | {"function":"min","mask":[[0,255,0],[255,255,255],[0,255,0]]}
            warp_perspective a view null small | {"matrix":[[1,2,3],[4,5,6],[7,8,9]],"outputWidth":16,"outputHeight":8}
            scale_image a small !AREA | {"outputWidth":16,"outputHeight":8,"type":"area"}
            halfscale_gaussian a small three | {"kernelSize":3}
            threshold a limit out | {"value":95,"type":"binary"}
            histogram a bins | {"numBins":8,"offset":16,"range":128}
            fast_corners a half on points count | {"strengthThresh":0.5,"nonmaxSuppression":true}
            sobel_3x3 a null wide | ''
            minmaxloc s null count | ''
            """)
    void argumentsBecomeParameters(String node, String params) {
        var spec = GdfConversion.of(OBJECTS + "node org.khronos.openvx." + node).spec();

        assertThat(spec.at("/nodes/0/params")).hasToString(params);
        assertThat(Pipelines.run(spec).outputs()).hasSize(1);
    }

    @Test
    void aUniformImageKeepsItsValue() {
        var spec = GdfConversion.of(OBJECTS + "node channel_extract c !CHANNEL_B out\nnode add a s !WRAP wide")
                .spec();

        assertThat(spec.get("inputs").findValues("value")).hasToString("[[1,2,3], [64], [-300]]");
    }

    @Test
    void everyKernelHasASignature() {
        assertThat(Kernels.builtIn())
                .allSatisfy(kernel -> assertThat(Signatures.arguments(Signatures.kernel(kernel)))
                        .anyMatch(role -> role.startsWith("in")));
    }

    static Stream<String> sameFile() {
        return Stream.of(
                "\uFEFF" + FILE.replace("\n", "  \r\n\r\n"),
                FILE.replace(" = ", "=").replace(",", ", "),
                FILE.replace(" ", "\t"),
                FILE.replace(" luma shear", " luma \\\n  shear"),
                FILE.replace("!BILINEAR", "!VX_INTERPOLATION_BILINEAR")
                        .replace("node ", "NODE ")
                        .replace("U008", "u008"),
                FILE.replace(":INIT,80,100", "\ninit limits {80;100} # hysteresis")
                        + "view edges window\nexit\nanything");
    }

    @ParameterizedTest
    @MethodSource("sameFile")
    void howItIsTypedMakesNoDifference(String text) {
        assertThat(GdfConversion.of(text).spec())
                .isEqualTo(GdfConversion.of(FILE).spec());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            warp_affine        | accumulate         | line 12: Dryrack has no kernel "org.khronos.openvx.accumulate"
            luma shear         | luma sheer         | line 12: "sheer" is not declared
            INT32,3            | INT32,4            | line 13: gradientSize: expected one of [3, 5, 7]
            image:32,24,U008   | image:32,24,S016   | line 6: "edges" is declared 32x24 S016
            image:64,48,RGB2   | pyramid:4,half     | line 10: "frame" (line 2) is of the type "pyramid"
            image:64,48        | image:99999,48     | line 2: expected a whole number
            ;-3;4              | ;-3                | line 12: "shear" (line 7) needs 6 initial values
            data size          | include size       | line 9: an included file
            """)
    void whatCannotBeConvertedIsNamedWithItsLine(String from, String to, String message) {
        assertThatThrownBy(() -> GdfConversion.of(FILE.replace(from, to))).hasMessageStartingWith(message);
    }

    @Property(seed = "5", tries = 500)
    void aDamagedFileConvertsOrIsRefusedByLine(@ForAll long seed) {
        Random random = new Random(seed);
        int at = random.nextInt(FILE.length() - 8);
        String damaged = FILE.substring(0, at)
                + " ,:{;0-9!=\n".charAt(random.nextInt(11))
                + FILE.substring(at + random.nextInt(8));
        try {
            assertThat(GdfConversion.of(damaged).spec().get("nodes")).isNotEmpty();
        } catch (InvalidInputException e) {
            assertThat(e).hasMessageStartingWith("line ");
        }
    }
}
