package dev.dryrack.openvx;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.dryrack.engine.ChromeTrace;
import dev.dryrack.kind.Artifact;
import dev.dryrack.kind.Context;
import dev.dryrack.kind.InputFiles;
import dev.dryrack.kind.Metric;
import dev.dryrack.kind.Outcome;
import dev.dryrack.kind.Simulator;
import dev.dryrack.kind.Work;
import dev.dryrack.machine.MachineType;
import dev.dryrack.openvx.chip.Manycore;
import dev.dryrack.openvx.graph.NodePass;
import dev.dryrack.openvx.graph.PipelineSpec;
import dev.dryrack.openvx.graph.VisionGraph;
import dev.dryrack.openvx.image.Image;
import dev.dryrack.openvx.image.ImageType;
import dev.dryrack.openvx.image.PictureWriter;
import dev.dryrack.openvx.image.Rect;
import dev.dryrack.openvx.kernel.ImageReduction;
import dev.dryrack.openvx.pixels.HostMemory;
import dev.dryrack.openvx.pixels.Pixels;
import dev.dryrack.openvx.plan.FramePlan;
import dev.dryrack.openvx.plan.GraphPlanner;
import dev.dryrack.openvx.runtime.FrameTime;
import java.util.List;

/** The job kind {@code openvx}. */
public final class OpenVx implements Simulator<Manycore, PipelineSpec> {
    public static final Metric TIME = Metric.time("time", "One frame, from its inputs in DDR to its outputs in DDR.");
    public static final Metric FRAMES_PER_SECOND =
            new Metric("framesPerSecond", "frames/s", Metric.Better.HIGHER, "With one frame on the chip at a time.");
    public static final Metric EXTERNAL_BYTES =
            Metric.bytes("externalBytes", "Read from DDR and written to it, for a frame.");
    public static final Metric NOC_BYTES =
            Metric.bytes("nocBytes", "Moved over the NoC for a frame, between clusters or to and from DDR.");
    public static final Metric PEAK_LOCAL_BYTES =
            Metric.bytes("peakLocalBytes", "The most that any cluster's memory holds.");

    // Rough costs, in units of work.
    private static final double PER_TILE = 30;
    private static final double PER_FORECAST = 2000;
    private static final double PER_PIXEL = 0.1;
    private static final int TYPICAL_TILE_SIDE = 64;

    @Override
    public String name() {
        return "openvx";
    }

    @Override
    public String description() {
        return "Plans an OpenVX graph for a clustered manycore, times a frame, and computes its pixels.";
    }

    @Override
    public Class<PipelineSpec> specType() {
        return PipelineSpec.class;
    }

    @Override
    public MachineType<Manycore> machineType() {
        return Manycore.TYPE;
    }

    @Override
    public List<Metric> metrics() {
        return List.of(TIME, FRAMES_PER_SECOND, EXTERNAL_BYTES, NOC_BYTES, PEAK_LOCAL_BYTES);
    }

    @Override
    public Work estimate(Manycore chip, PipelineSpec spec, InputFiles files) {
        VisionGraph graph = VisionGraph.verify(spec, files);
        GraphPlanner.requireRunnable(chip, graph);
        if (spec.computePixels()) {
            HostMemory.requireRoom(graph);
        }
        PipelineSpec.TileSize size =
                requireNonNullElse(spec.tile(), new PipelineSpec.TileSize(TYPICAL_TILE_SIDE, TYPICAL_TILE_SIDE));
        double units = 0;
        for (NodePass step : graph.steps()) {
            Rect domain = step.domain();
            units += PER_TILE
                    * Math.ceil((double) domain.width() / size.width())
                    * Math.ceil((double) domain.height() / size.height());
            units += PER_FORECAST * (spec.fusion() ? Math.min(graph.steps().size(), GraphPlanner.MAX_FUSED) : 1);
            units += spec.computePixels() ? PER_PIXEL * step.pass().weight() * domain.pixels() : 0;
        }
        return new Work(
                units,
                () -> "it grows with the nodes, tiles and pixels; use larger tiles, or set computePixels to false");
    }

    @Override
    public Outcome simulate(Manycore chip, PipelineSpec spec, Context context) {
        FramePlan plan = GraphPlanner.plan(chip, VisionGraph.verify(spec, context.files()), context::checkpoint);
        FrameTime frame = FrameTime.time(plan, context::checkpoint, null);
        Outcome.Builder outcome = Outcome.builder()
                .metric(TIME, frame.time())
                .metric(FRAMES_PER_SECOND, 1e6 / frame.time())
                .metric(EXTERNAL_BYTES, (double) frame.ddrBytes())
                .metric(NOC_BYTES, (double) (frame.ddrBytes() + frame.peerBytes()))
                .metric(PEAK_LOCAL_BYTES, (double) plan.peakLocalBytes());
        new FrameExplanation(plan, frame).addTo(outcome);
        new PlanDetails(plan, frame).addTo(outcome);
        if (spec.computePixels()) {
            Pixels pixels = Pixels.compute(plan, context);
            spec.outputs().forEach(name -> addOutput(outcome, name, pixels));
        }
        return outcome.artifact(Artifact.onDemand("trace.json", () -> trace(plan, context)))
                .build();
    }

    private record ImageOutput(String format, int width, int height, String sha256) {}

    private record ValueOutput(String type, Object value) {}

    private static void addOutput(Outcome.Builder outcome, String name, Pixels pixels) {
        Image image = pixels.images().get(name);
        if (image != null) {
            ImageType type = image.type();
            outcome.output(name, new ImageOutput(type.format().name(), type.width(), type.height(), image.sha256()))
                    .artifact(Artifact.kept(name + ".png", () -> PictureWriter.png(image)))
                    .artifact(Artifact.kept(name + ".raw", image::bytes));
            return;
        }
        ImageReduction.Value value = requireNonNull(pixels.values().get(name));
        outcome.output(name, new ValueOutput(value.type(), value.value()));
        if (value.warning() != null) {
            outcome.warning(name + " " + value.warning());
        }
    }

    private static byte[] trace(FramePlan plan, Context context) {
        ChromeTrace trace = new ChromeTrace();
        FrameTime.time(plan, context::checkpoint, trace);
        return trace.toJson();
    }
}
