package dev.dryrack.benchmarks;

import dev.dryrack.kind.Context;
import dev.dryrack.kind.InputFiles;
import dev.dryrack.kind.Outcome;
import dev.dryrack.machine.Catalogue;
import dev.dryrack.openvx.OpenVx;
import dev.dryrack.openvx.chip.Manycore;
import dev.dryrack.openvx.graph.PipelineSpec;
import dev.dryrack.openvx.graph.VisionGraph;
import dev.dryrack.openvx.image.Image;
import dev.dryrack.openvx.pixels.Pixels;
import dev.dryrack.openvx.plan.FramePlan;
import dev.dryrack.openvx.plan.GraphPlanner;
import dev.dryrack.schema.Binder;
import dev.dryrack.schema.Json;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Warmup;

/** Edge detection on a 1080p frame: its pixels alone, and whole points. */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Fork(
        value = 1,
        jvmArgs = {"-Xmx512m", "-XX:+UseSerialGC"})
@Warmup(iterations = 10, time = 1)
@Measurement(iterations = 10, time = 1)
public class OpenVxBenchmark {
    private static final String EDGES = """
            {"inputs": [{"name": "in", "width": 1920, "height": 1080, "pattern": "shapes", "seed": 246}],
             "nodes": [{"kernel": "gaussian_3x3", "inputs": ["in"], "outputs": ["blur"]},
                       {"kernel": "sobel_3x3", "inputs": ["blur"], "outputs": ["gx", "gy"]},
                       {"kernel": "magnitude", "inputs": ["gx", "gy"], "outputs": ["mag"]},
                       {"kernel": "convertdepth", "inputs": ["mag"], "outputs": ["m8"], "params": {"shift": 1}},
                       {"kernel": "threshold", "inputs": ["m8"], "outputs": ["edges"], "params": {"value": 30}}],
             "outputs": ["m8", "edges"], "computePixels": %s}""";
    private static final Manycore CHIP =
            new Catalogue(List.of(Manycore.TYPE)).require("mppa2-bostan", "").as(Manycore.TYPE, "");
    private static final PipelineSpec WITH_PIXELS = spec(true);
    private static final PipelineSpec TIME_ONLY = spec(false);

    private static final VisionGraph GRAPH = VisionGraph.verify(WITH_PIXELS, InputFiles.NONE);
    private static final FramePlan PLAN = GraphPlanner.plan(CHIP, GRAPH, () -> {});
    private static final Image FRAME = GRAPH.load(GRAPH.images().get(0), Context.PLAIN);

    private static PipelineSpec spec(boolean computePixels) {
        return Binder.read(PipelineSpec.class, Json.parse(EDGES.formatted(computePixels)), "");
    }

    /** Carries out a plan that is ready on a frame that is drawn, which is the work that OpenCV is timed on. */
    @Benchmark
    public Pixels edgesPixelsAlone() {
        return Pixels.compute(PLAN, input -> FRAME, () -> {});
    }

    /** Plans, times, draws the input, computes both outputs and hashes them. */
    @Benchmark
    public Outcome edgesWithPixels() {
        return new OpenVx().simulate(CHIP, WITH_PIXELS, Context.PLAIN);
    }

    @Benchmark
    public Outcome edgesTimeOnly() {
        return new OpenVx().simulate(CHIP, TIME_ONLY, Context.PLAIN);
    }
}
