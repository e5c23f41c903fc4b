package dev.dryrack.openvx;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.schema.Json;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.node.ObjectNode;

class RefusalTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            not b>a; not a>b                       | /spec/nodes/1/inputs/0: "a" closes a cycle through node 0
            not in>a; not in>a                     | /spec/nodes/1/outputs/0: "a" is already written by node 0
            not in>in                              | /spec/nodes/0/outputs/0: "in" is an input
            magnitude in,in>a                      | /spec/nodes/0/inputs/0: magnitude takes S16 here
            halfscale_gaussian in>a; and in,a>b    | /spec/nodes/1/inputs/1: and takes 9x8 U8 here, but this image is 5x4 U8
            not im>a                               | /spec/nodes/0/inputs/0: it is no input
            nott in>a                              | /spec/nodes/0/kernel: unknown value "nott"; did you mean "not"?
            histogram in>h; not h>a                | /spec/nodes/1/inputs/0: "h" is not an image
            sobel_3x3 in>gx                        | /spec/nodes/0/outputs: sobel_3x3 needs 2 names
            not in>a 'shift': 1                    | /spec/nodes/0/params/shift: not has no parameters
            custom_convolution in>a 'conv': [[1, 1]] | /spec/nodes/0/params/conv: expected rows of equal length
            not in>../a                            | /spec/nodes/0/outputs/0: expected a name
            gaussian_pyramid in>p 'levels': 5      | /spec/nodes/0/params/levels: level 4 of a 9x8 image would be empty
            laplacian_pyramid in>p,b 'levels': 4   | /spec/nodes/0/params/levels: level 4 of a 9x8 image would be empty
            gaussian_pyramid in>p 'levels': 2; not p.2>a  | /spec/nodes/1/inputs/0: "p" has the levels 0 to 1
            gaussian_pyramid in>p 'levels': 2; not p>a    | /spec/nodes/1/inputs/0: "p" is not an image, but a pyramid
            gaussian_pyramid in>p 'levels': 2; not in>p.1 | /spec/nodes/0/outputs/0: "p.1" is already written by node 1
            halfscale_gaussian in>a; match_template a,in>b | /spec/nodes/1/inputs/1: the template is 9x8 U8, which is larger
            remap in>a                             | /spec/nodes/0/params: a remap needs one table
            optical_flow_pyr_lk in,in,in>a         | /spec/nodes/0/inputs/0: "in" is not a pyramid
            custom in>a 'inputFormats': ['RGB']    | /spec/nodes/0/inputs/0: custom takes RGB here
            channel_combine in,in,in>a 'outputFormat': 'NV12' | /spec/nodes/0: NV12 needs an even width and height
            """)
    void aFaultyGraphIsRefusedAtItsNode(String nodes, String message) {
        assertThatThrownBy(() -> Pipelines.run(Pipelines.graph(9, 8, nodes.split("; "))))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageStartingWith(message);
    }

    @Test
    void nodesMayComeInAnyOrder() {
        ObjectNode shuffled = Pipelines.graph(9, 8, "box_3x3 a>b", "not in>a")
                .set("outputs", Json.array().add("b"));

        assertThat(Pipelines.run(shuffled).outputs())
                .isEqualTo(Pipelines.run(Pipelines.graph(9, 8, "not in>a", "box_3x3 a>b"))
                        .outputs());
    }

    @Test
    void tilesThatDoNotFitSayWhatNeedsHowMuch() {
        ObjectNode spec =
                Pipelines.graph(2048, 2048, "not in>a").set("tile", Pipelines.json("'width': 1024, 'height': 1024"));

        assertThatThrownBy(() -> Pipelines.run(spec))
                .hasMessageStartingWith("/spec/tile: node 0 (not) needs 4 MiB of local memory for tiles of 1024x1024")
                .hasMessageContaining("1.75 MiB free of its 2 MiB");
    }

    @Test
    void pixelsThatWouldSwampTheWorkerAreRefusedButCanBeTimed() {
        ObjectNode spec = Pipelines.graph(7680, 4320, "integral_image in>sums");

        assertThatThrownBy(() -> Pipelines.run(spec)).hasMessageContaining("set computePixels to false");
        assertThat(Pipelines.run(spec.put("computePixels", false)).metric("time"))
                .isPositive();
    }
}
