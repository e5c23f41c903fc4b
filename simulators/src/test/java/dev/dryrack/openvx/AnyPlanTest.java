package dev.dryrack.openvx;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.dryrack.kind.Outcome;
import dev.dryrack.kind.Share;
import dev.dryrack.openvx.chip.Manycore;
import dev.dryrack.schema.Json;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import tools.jackson.databind.node.ObjectNode;

/** A wrong halo, buffer or partial result would show as a difference between two plans. */
class AnyPlanTest {
    /** In each, A and B are earlier images and Z is the new one. Other capitals are its own. All keep the size. */
    private static final List<String> FRAGMENTS = List.of(
            "not A>Z",
            "min A,B>Z",
            "max A,B>X; copy X>Z",
            "lbp A>Z 'format': 'ulbp', 'kernelSize': 5",
            "lbp A>Z 'format': 'mlbp'",
            "bilateral_filter A>Z 'diameter': 7, 'sigmaSpace': 2, 'sigmaValues': 15",
            "threshold B>X 'value': 200; non_max_suppression A,X>Z 'winSize': 5",
            "remap A>X 'lens': {'fx': 30, 'fy': 28, 'cx': 20.5, 'cy': 9, 'k1': 0.3}; absdiff X,A>Z",
            "remap A>Z 'type': 'nearest_neighbor', 'matrix': [[-1, 0.1, 40], [0, 0.7, 2]]",
            "gaussian_pyramid A>X 'levels': 4; box_3x3 X.2>Y; scale_image X.3>W SIZE; scale_image Y>V SIZE; xor V,W>Z",
            "gaussian_pyramid A>X 'levels': 3, 'scale': 'orb'; copy X>Y; scale_image Y.2>Z SIZE",
            "laplacian_pyramid A>X,Y 'levels': 2; dilate_3x3 Y>W; laplacian_reconstruct X,W>Z",
            "scale_image B>X 'outputWidth': 5, 'outputHeight': 3; match_template A,X>Y 'matchingMethod': 'l1'; convertdepth Y>W; scale_image W>Z SIZE",
            "xor A,B>Z",
            "absdiff A,B>Z",
            "weighted_average A,B>Z 'alpha': 0.3",
            "gaussian_3x3 A>Z",
            "box_3x3 A>Z",
            "median_3x3 A>Z",
            "erode_3x3 A>Z",
            "dilate_3x3 A>Z",
            "equalize_histogram A>Z",
            "sobel_3x3 A>X,Y; phase X,Y>Z",
            "sobel_3x3 A>X,Y; add Y,B>W; convertdepth W>Z 'policy': 'wrap'",
            "custom_convolution A>Z 'conv': [[1, -2, 3, 0, 5, 1, 1]], 'scale': 8",
            "non_linear_filter A>Z 'function': 'median', 'mask': [[255, 0, 0], [0, 0, 0], [0, 255, 0], [0, 0, 0], [0, 0, 255]]",
            "canny_edge_detector A>Z 'lower': 20, 'upper': 200",
            "halfscale_gaussian A>X 'kernelSize': 5; scale_image X>Z SIZE",
            "scale_image A>X 'type': 'area', 'outputWidth': 13, 'outputHeight': 50; scale_image X>Z 'type': 'nearest_neighbor', SIZE",
            "scale_image A>Z SIZE",
            "warp_affine A>Z 'matrix': [[0.8, -0.6, 9], [0.6, 0.8, -7]]",
            "warp_perspective A>Z 'matrix': [[1, 0.2, -19], [0.1, 1, -12], [0.05, 0.03, -1]]",
            "channel_combine A,B,A>X 'outputFormat': 'RGB'; color_convert X>Y 'outputFormat': 'NV12'; color_convert Y>W 'outputFormat': 'RGBX'; channel_extract W>Z 'channel': 'b'",
            "halfscale_gaussian B>X; channel_combine A,X,X>Y 'outputFormat': 'IYUV'; color_convert Y>W 'outputFormat': 'UYVY'; channel_extract W>V 'channel': 'v'; scale_image V>Z SIZE");

    private static final List<String> ENDINGS = List.of(
            "integral_image A>Z",
            "gaussian_pyramid A>Z 'levels': 4",
            "laplacian_pyramid A>Z,X 'levels': 3",
            "halfscale_gaussian A>X 'kernelSize': 1; minmaxloc X>Z",
            "gaussian_pyramid A>X 'levels': 2; gaussian_pyramid B>Y 'levels': 2; fast_corners X.0>W 'strengthThresh': 5, 'capacity': 40; copy W>V; optical_flow_pyr_lk X,Y,V>Z",
            "threshold A>X 'value': 150; hough_lines_p X>Z 'threshold': 6, 'lineLength': 4, 'lineGap': 1",
            "hog_cells A>X,Y 'cellWidth': 2, 'cellHeight': 2; hog_features A,X,Y>Z 'cellWidth': 2, 'cellHeight': 2, 'blockWidth': 4, 'blockHeight': 4, 'blockStride': 4, 'windowWidth': 8, 'windowHeight': 8",
            "histogram A>Z",
            "minmaxloc A>Z",
            "mean_stddev A>Z",
            "fast_corners A>Z 'strengthThresh': 9",
            "harris_corners A>Z 'strengthThresh': 1e-7, 'minDistance': 3, 'blockSize': 5");

    private static final Manycore CHIP = Pipelines.chip(Pipelines.BOSTAN, "");

    @Property(seed = "5", tries = 150)
    void aRandomGraphGivesTheSameOutputsUnderAnyPlan(@ForAll long seed) {
        Random random = new Random(seed);
        ObjectNode spec = randomGraph(random);
        Outcome whole =
                Pipelines.run(CHIP, spec, "'clusters': 1, 'fusion': false, 'tile': {'width': 999, 'height': 999}");
        String plan = "'clusters': %s, 'buffers': %s, 'fusion': %s"
                        .formatted(1 + random.nextInt(16), 1 + random.nextInt(3), random.nextInt(4) > 0)
                + (random.nextInt(4) == 0
                        ? ""
                        : ", 'tile': {'width': %s, 'height': %s}"
                                .formatted(1 + random.nextInt(30), 3 + random.nextInt(20)));

        Outcome tiled = Pipelines.run(CHIP, spec, plan);

        assertThat(tiled.outputs().toString())
                .as("%s under %s", spec, plan)
                .isEqualTo(whole.outputs().toString());
        assertThat(tiled.breakdown().stream().mapToDouble(Share::time).sum())
                .isCloseTo(tiled.metric("time"), withinPercentage(1e-4));
        assertThat(tiled.bound().ratio()).isGreaterThanOrEqualTo(1);
        assertThat(tiled.metric("streamFramesPerSecond"))
                .isBetween(tiled.metric("framesPerSecond"), 16e6 / tiled.bound().time());
    }

    private static ObjectNode randomGraph(Random random) {
        return randomGraph(random, 8 + 2 * random.nextInt(33), 8 + 2 * random.nextInt(21));
    }

    static ObjectNode randomGraph(Random random, int width, int height) {
        List<String> images = new ArrayList<>(List.of("in"));
        List<String> nodes = new ArrayList<>();
        for (int left = 1 + random.nextInt(7); left >= 0; left--) {
            List<String> choices = left == 0 ? ENDINGS : FRAGMENTS;
            String fragment = choices.get(random.nextInt(choices.size()))
                    .replaceAll("\\bA\\b", images.get(images.size() - 1))
                    .replaceAll("\\bB\\b", images.get(random.nextInt(images.size())))
                    .replaceAll("\\b[V-Z]\\b", "$0_" + left)
                    .replace("SIZE", "'outputWidth': %s, 'outputHeight': %s".formatted(width, height));
            nodes.addAll(List.of(fragment.split("; ")));
            images.add("Z_" + left);
        }
        ObjectNode spec = Pipelines.graph(width, height, nodes.toArray(String[]::new));
        spec.set(
                "outputs",
                Json.tree(new LinkedHashSet<>(
                        List.of("Z_0", "Z_1", images.get(1 + random.nextInt(images.size() - 1))))));
        return spec.set(
                "border", Pipelines.json(random.nextBoolean() ? "" : "'mode': 'constant', 'constantValue': 77"));
    }
}
