package dev.dryrack.openvx;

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
import dev.dryrack.openvx.graph.PipelineSpec;
import dev.dryrack.openvx.graph.VisionGraph;
import dev.dryrack.openvx.image.Image;
import dev.dryrack.openvx.image.ImageType;
import dev.dryrack.openvx.image.PictureWriter;
import dev.dryrack.openvx.kernel.GraphData;
import dev.dryrack.openvx.kernel.GraphImage;
import dev.dryrack.openvx.kernel.GraphList;
import dev.dryrack.openvx.kernel.GraphValue;
import dev.dryrack.openvx.pixels.HostMemory;
import dev.dryrack.openvx.pixels.Pixels;
import dev.dryrack.openvx.plan.FramePlan;
import dev.dryrack.openvx.plan.GraphPlanner;
import dev.dryrack.openvx.runtime.FrameTime;
import dev.dryrack.openvx.runtime.StreamTime;
import java.util.List;
import java.util.Optional;

/** The job kind {@code openvx}. */
public final class OpenVx implements Simulator<Manycore, PipelineSpec> {
    static final Metric TIME =
            Metric.time("time", "The latency of one frame, from its inputs in DDR to its outputs in DDR.");
    static final Metric FRAMES_PER_SECOND =
            new Metric("framesPerSecond", "frames/s", Metric.Better.HIGHER, "With one frame on the chip at a time.");
    static final Metric STREAM_FRAMES_PER_SECOND = new Metric(
            "streamFramesPerSecond",
            "frames/s",
            Metric.Better.HIGHER,
            "Of a pipelined stream, whose frames overlap on the chip.");
    static final Metric EXTERNAL_BYTES = Metric.bytes("externalBytes", "Read from DDR and written to it, for a frame.");
    static final Metric NOC_BYTES =
            Metric.bytes("nocBytes", "Moved over the NoC for a frame, between clusters or to and from DDR.");
    static final Metric PEAK_LOCAL_BYTES = Metric.bytes("peakLocalBytes", "The most that any cluster's memory holds.");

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
        return List.of(TIME, FRAMES_PER_SECOND, STREAM_FRAMES_PER_SECOND, EXTERNAL_BYTES, NOC_BYTES, PEAK_LOCAL_BYTES);
    }

    @Override
    public Optional<Class<? extends Record>> detailsType() {
        return Optional.of(FrameDetails.class);
    }

    @Override
    public Work estimate(Manycore chip, PipelineSpec spec, InputFiles files) {
        VisionGraph graph = VisionGraph.verify(spec, files);
        GraphPlanner.requireRunnable(chip, graph);
        if (spec.computePixels()) {
            HostMemory.requireRoom(graph);
        }

        return new Work(
                PointEffort.forecast(chip, graph).units(),
                () -> "it grows with the nodes, tiles and pixels; use larger tiles, or set computePixels to false");
    }

    @Override
    public Outcome simulate(Manycore chip, PipelineSpec spec, Context context) {
        FramePlan plan = GraphPlanner.plan(chip, VisionGraph.verify(spec, context.files()), context::checkpoint);
        FrameTime frame = FrameTime.time(plan, context::checkpoint, null);
        StreamTime stream = StreamTime.time(plan, frame, context::checkpoint);
        Outcome.Builder outcome = Outcome.builder()
                .details(FrameDetails.of(plan, frame, stream))
                .metric(TIME, frame.time())
                .metric(FRAMES_PER_SECOND, 1e6 / frame.time())
                .metric(STREAM_FRAMES_PER_SECOND, 1e6 / stream.period())
                .metric(EXTERNAL_BYTES, (double) frame.ddrBytes())
                .metric(NOC_BYTES, (double) (frame.ddrBytes() + frame.peerBytes()))
                .metric(PEAK_LOCAL_BYTES, (double) plan.peakLocalBytes());
        new FrameExplanation(plan, frame).addTo(outcome);

        if (spec.computePixels()) {
            VisionGraph graph = plan.graph();
            Pixels pixels = Pixels.compute(plan, input -> graph.load(input, context), context::checkpoint);
            for (GraphData output : graph.outputs()) {
                context.checkpoint();
                if (graph.isKnown(output)) {
                    addOutput(outcome, output, pixels);
                }
            }
        }
        return outcome.artifact(Artifact.onDemand("trace.json", () -> trace(plan, context)))
                .build();
    }

    private record ImageOutput(String format, int width, int height, String sha256) {}

    private record ValueOutput(String type, Object value) {}

    private static void addOutput(Outcome.Builder outcome, GraphData output, Pixels pixels) {
        String name = output.name();
        if (output instanceof GraphImage named) {
            Image image = pixels.image(named);
            ImageType type = image.type();
            outcome.output(name, new ImageOutput(type.format().name(), type.width(), type.height(), image.sha256()))
                    .artifact(Artifact.kept(name + ".png", () -> PictureWriter.png(image)))
                    .artifact(Artifact.kept(name + ".raw", image::bytes));
            return;
        }
        GraphValue value = pixels.value((GraphList) output);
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
