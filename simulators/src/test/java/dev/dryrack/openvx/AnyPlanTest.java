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
    }

    private static ObjectNode randomGraph(Random random) {
        int width = 2 + 2 * random.nextInt(36);
        int height = 2 + 2 * random.nextInt(24);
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
