package dev.dryrack.cluster.training;

import dev.dryrack.cluster.hardware.Cluster;
import dev.dryrack.kind.Artifact;
import dev.dryrack.kind.Context;
import dev.dryrack.kind.InputFiles;
import dev.dryrack.kind.Metric;
import dev.dryrack.kind.Outcome;
import dev.dryrack.kind.Simulator;
import dev.dryrack.kind.Work;
import dev.dryrack.kind.Workload;
import dev.dryrack.machine.MachineType;
import dev.dryrack.schema.Names;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** The job kind {@code training}. */
public final class Training implements Simulator<Cluster, TrainingSpec> {
    static final Metric TIME = Metric.time("time", "Of one step.");
    static final Metric TOKENS_PER_SECOND =
            new Metric("tokensPerSecond", "tokens/s", Metric.Better.HIGHER, "On all GPUs together.");
    static final Metric UTILISATION = new Metric(
            "utilisation",
            "",
            Metric.Better.HIGHER,
            "The model's operations, without recomputation, over the GPUs' peak in its precision.");
    static final Metric MEMORY_BYTES = Metric.bytes("memoryBytes", "What the fullest GPU holds at its peak.");
    static final Metric COMPUTE_TIME = Metric.time("computeTime", "While the stage that ends last computes.");
    static final Metric EXPOSED_TIME = Metric.time("exposedTime", "Its communication that computing does not hide.");
    static final Metric BUBBLE_TIME = Metric.time("bubbleTime", "While it waits for other stages.");

    @Override
    public String name() {
        return "training";
    }

    @Override
    public String description() {
        return "Times a step of training a transformer, for a layout that you give or the best that a search finds.";
    }

    @Override
    public Class<TrainingSpec> specType() {
        return TrainingSpec.class;
    }

    @Override
    public Optional<Class<? extends Record>> detailsType() {
        return Optional.of(TrainingDetails.class);
    }

    @Override
    public MachineType<Cluster> machineType() {
        return Cluster.TYPE;
    }

    @Override
    public List<Metric> metrics() {
        return List.of(TIME, TOKENS_PER_SECOND, UTILISATION, MEMORY_BYTES, COMPUTE_TIME, EXPOSED_TIME, BUBBLE_TIME);
    }

    @Override
    public Optional<Metric> rateBought() {
        return Optional.of(TOKENS_PER_SECOND);
    }

    @Override
    public ObjectNode choicesIn(Outcome outcome) {
        ObjectNode layout = outcome.details().withObject("layout").deepCopy();
        return layout.without(List.of("data", "microBatches")).put("layout", Names.of(TrainingSpec.Choice.GIVEN));
    }

    @Override
    public Workload workload(TrainingSpec spec, @Nullable Cluster cluster) {
        int nodes = cluster == null ? 1 : spec.nodesOn(cluster);
        return Workload.onNodes(
                spec.model().hasExperts() ? Workload.Activity.EXPERT_TRAINING : Workload.Activity.DENSE_TRAINING,
                Workload.nameOf(this, spec),
                nodes,
                (spec.gpus() - 1) / nodes + 1,
                true);
    }

    @Override
    public Work estimate(Cluster cluster, TrainingSpec spec, InputFiles files) {
        KernelModel.of(cluster, spec.precision());
        boolean searched = spec.layout() == TrainingSpec.Choice.BEST;
        TrainingLayout layout = searched ? LayoutSearch.anyLayout(spec) : TrainingLayout.given(spec);
        double layingOut = TrainingStep.WORK_PER_GPU
                * spec.gpus()
                * new ProcessGroups(cluster, spec, layout.degrees()).fabric().routeCost();
        if (searched) {
            return new Work(
                    Math.min(LayoutSearch.BUDGET, (spec.model().hasExperts() ? 10 : 1) * (1e7 + 100 * layingOut))
                            + 2 * layingOut,
                    () -> "a search of layouts for " + spec.gpus() + " GPUs; give the layout, or use fewer GPUs");
        }
        return new Work(
                5e3 + layingOut + TrainingStep.work(layout),
                () -> spec.gpus() + " GPUs and " + layout.chunks() + " chunks of layers; use fewer");
    }

    @Override
    public Outcome simulate(Cluster cluster, TrainingSpec spec, Context context) {
        Runnable checkpoint = context::checkpoint;
        KernelModel gpu = KernelModel.of(cluster, spec.precision());
        LayoutSearch.Result search = spec.layout() == TrainingSpec.Choice.BEST
                ? new LayoutSearch(cluster, spec, gpu, checkpoint).run()
                : null;
        TrainingLayout layout = search == null
                ? TrainingLayout.given(spec)
                : search.quickest().get(0).layout();
        // The timeline lays the step out again, so that a point's outcome does not hold every link of the cluster.
        Supplier<TrainingStep> fresh = () -> new TrainingStep(
                layout, gpu, new ProcessGroups(cluster, spec, layout.degrees()), spec.framework().costs, checkpoint);
        TrainingStep step = fresh.get();
        return new StepReport(cluster, step, step.run(checkpoint))
                .outcome(gpu, search)
                .artifact(Artifact.onDemand("trace.json", () -> fresh.get().timeline(checkpoint)))
                .build();
    }
}
