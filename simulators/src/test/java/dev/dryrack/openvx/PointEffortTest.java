package dev.dryrack.openvx;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.dryrack.kind.Context;
import dev.dryrack.kind.InputFiles;
import dev.dryrack.openvx.chip.Manycore;
import dev.dryrack.openvx.graph.PipelineSpec;
import dev.dryrack.openvx.graph.VisionGraph;
import dev.dryrack.openvx.kernel.NodePass;
import dev.dryrack.openvx.pixels.Pixels;
import dev.dryrack.openvx.plan.FramePlan;
import dev.dryrack.openvx.plan.GraphPlanner;
import dev.dryrack.openvx.plan.TiledGroup;
import dev.dryrack.openvx.runtime.FrameTime;
import dev.dryrack.openvx.runtime.StreamTime;
import dev.dryrack.schema.Binder;
import java.util.Random;
import java.util.concurrent.CancellationException;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class PointEffortTest {
    private static final Manycore CHIP = Pipelines.chip(Pipelines.BOSTAN, "");

    private static VisionGraph verify(JsonNode spec) {
        return VisionGraph.verify(Binder.read(PipelineSpec.class, spec, "/spec"), InputFiles.NONE);
    }

    @Property(seed = "5", tries = 60)
    void theEstimateIsWithinAFactorOfTenOfTheOperationsCounted(@ForAll long seed) {
        Random random = new Random(seed);
        ObjectNode spec = AnyPlanTest.randomGraph(random, 32 << random.nextInt(6), 24 << random.nextInt(6))
                .put("clusters", 1 + random.nextInt(16))
                .put("fusion", random.nextBoolean())
                .put("computePixels", random.nextBoolean());
        if (random.nextInt(3) == 0) {
            spec.putObject("tile").put("width", 16 << random.nextInt(3)).put("height", 16 << random.nextInt(3));
        }
        VisionGraph graph = verify(spec);

        FramePlan plan = GraphPlanner.plan(CHIP, graph, () -> {});
        FrameTime frame = FrameTime.time(plan, () -> {}, null);
        long transfers =
                frame.transfers() + StreamTime.time(plan, frame, () -> {}).transfers();
        PointEffort counted = new PointEffort(
                (double) plan.forecastSteps(),
                (double) transfers,
                PointEffort.pixelNanos(graph, step -> computed(plan, step)));

        assertThat(PointEffort.forecast(CHIP, graph).units() / counted.units())
                .as("%s", spec)
                .isBetween(0.1, 10.0);
    }

    private static double computed(FramePlan plan, NodePass step) {
        TiledGroup stage = plan.stages().stream()
                .filter(each -> each.group().steps().contains(step))
                .findFirst()
                .orElseThrow();
        int index = stage.group().steps().indexOf(step);
        return IntStream.range(0, stage.tiling().count())
                .mapToDouble(tile -> stage.group()
                        .footprint(stage.tiling().tile(tile))
                        .computed()[index]
                        .pixels())
                .sum();
    }

    /** Wherever the work is, it is stopped at the next checkpoint, and there are many. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "match_template in,t>out",
                "hough_lines_p in>out 'threshold': 9999, 'lineLength': 9, 'lineGap': 1"
            })
    void oneHeavyTileHasCheckpointsWithinIt(String node) {
        ObjectNode spec = Pipelines.graph(200, 200, "scale_image in>t 'outputWidth': 100, 'outputHeight': 100", node)
                .setAll(Pipelines.json("'tile': {'width': 200, 'height': 200}"));
        VisionGraph graph = verify(spec);
        FramePlan plan = GraphPlanner.plan(CHIP, graph, () -> {});
        int[] checkpoints = {0};

        assertThatThrownBy(() -> Pixels.compute(
                        plan,
                        input -> graph.load(input, Context.PLAIN),
                        new Context(InputFiles.NONE, () -> ++checkpoints[0] > 50)::checkpoint))
                .isInstanceOf(CancellationException.class);
    }
}
