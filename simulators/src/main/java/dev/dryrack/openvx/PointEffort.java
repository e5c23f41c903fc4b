package dev.dryrack.openvx;

import static java.util.Objects.requireNonNullElse;

import dev.dryrack.kind.Work;
import dev.dryrack.openvx.chip.Manycore;
import dev.dryrack.openvx.graph.PipelineSpec;
import dev.dryrack.openvx.graph.VisionGraph;
import dev.dryrack.openvx.image.Rect;
import dev.dryrack.openvx.kernel.ImageReduction;
import dev.dryrack.openvx.kernel.ItemPass;
import dev.dryrack.openvx.kernel.Kernels;
import dev.dryrack.openvx.kernel.NodePass;
import dev.dryrack.openvx.plan.GraphPlanner;
import java.util.function.ToDoubleFunction;

/**
 * What a point costs the worker, as counts of its three kinds of operation.
 *
 * @param forecastSteps steps of the groups and tiles that the planner tries
 * @param transfers simulated for a frame and for a stream
 * @param pixelNanos spent on pixels and tables
 */
record PointEffort(double forecastSteps, double transfers, double pixelNanos) {
    // In nanoseconds.
    private static final double UNIT = 100;
    private static final double PER_POINT = 300_000;
    private static final double PER_FORECAST_STEP = 150;
    private static final double PER_TRANSFER = 2000;
    /** Drawing or decoding an input and hashing an output, which is about the same for each. */
    private static final double PER_STORED_BYTE = 3;

    private static final double PER_TABLE_ENTRY = 8;

    /** How many steps fuse where nothing forbids it, and how many tiles the planner gives a cluster. */
    private static final int TYPICAL_GROUP = 6;

    private static final int TYPICAL_TURNS = 8;

    /** From one look at each step. Nothing is planned. */
    static PointEffort forecast(Manycore chip, VisionGraph graph) {
        PipelineSpec spec = graph.spec();
        int clusters = requireNonNullElse(spec.clusters(), chip.clusters());
        double forecastSteps = 0;
        double transfers = 0;
        int run = 0;
        for (NodePass step : graph.steps()) {
            boolean cuts = !spec.fusion()
                    || step.pass() instanceof ItemPass
                    || step.awaitsReduction()
                    || (step.pass().reach().scattered()
                            && !graph.isInput(step.inputs().get(0)));
            run = cuts ? 1 : run + 1;
            // The planner tries every group that ends here, at every size of tile.
            int longest = Math.min(run, GraphPlanner.MAX_FUSED);
            PipelineSpec.TileSize tile = step.pass() instanceof ItemPass ? null : spec.tile();
            Rect domain = step.domain();
            forecastSteps += (longest * (longest + 1) / 2.0 + 1)
                    * (tile != null ? 1 : halvings(domain.width()) * halvings(domain.height()));
            double tiles = tile != null
                    ? Math.ceil((double) domain.width() / tile.width())
                            * Math.ceil((double) domain.height() / tile.height())
                    : Math.max(
                            Math.min(TYPICAL_TURNS * clusters, 1 + domain.pixels() / 200.0),
                            8.0 * spec.buffers() * domain.pixels() / (double) chip.usableBytes());
            // Each patch may come from any cluster.
            transfers += step.pass().reach().patches()
                    ? 2.0 * clusters * Math.min(clusters, domain.pixels())
                    : tiles * 2 / (run == 1 ? 1 : TYPICAL_GROUP);
        }
        // A stream is three rounds of frames less one, or none if a frame saturates the chip.
        double frames = spec.framesInFlight() == 1 ? 1 : 1.5 * spec.framesInFlight();
        return new PointEffort(
                forecastSteps,
                frames * transfers,
                pixelNanos(graph, step -> step.domain().pixels()));
    }

    /** @param computed how many pixels of a step are computed, halos included */
    static double pixelNanos(VisionGraph graph, ToDoubleFunction<NodePass> computed) {
        double nanos = 0;
        for (NodePass step : graph.steps()) {
            nanos += step.pass().reach().scattered() && !step.listsRead().isEmpty()
                    ? PER_TABLE_ENTRY * step.domain().pixels()
                    : 0;
        }
        if (graph.spec().computePixels()) {
            for (NodePass step : graph.computedSteps()) {
                double weight = step.pass().weight()
                        + (step.pass() instanceof ImageReduction<?> reduction ? reduction.combiningWeight() : 0);
                nanos += Kernels.hostNanos(step.kernel()) * weight * computed.applyAsDouble(step);
            }
            nanos += PER_STORED_BYTE
                    * (double) graph.images().stream()
                            .filter(image -> graph.isInput(image) || graph.isOutput(image))
                            .mapToLong(image -> image.type().bytes())
                            .sum();
        }
        return nanos;
    }

    private static int halvings(int length) {
        return 1 + Integer.SIZE - Integer.numberOfLeadingZeros(length - 1);
    }

    /** In those of {@link Work}. */
    double units() {
        return (PER_POINT + PER_FORECAST_STEP * forecastSteps + PER_TRANSFER * transfers + pixelNanos) / UNIT;
    }
}
