package dev.dryrack.cluster.training;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.dryrack.cluster.hardware.Cluster;
import dev.dryrack.cluster.training.TrainingSpec.Recompute;
import dev.dryrack.kind.Work;
import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.units.ByteSize;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the quickest layout that fits in memory, by branch and bound. A layout is simulated only if two bounds, from its
 * kernels and then from its collectives alone, leave it a chance to come close to the best so far.
 */
final class LayoutSearch {
    /** Layouts this close to the best are simulated too, and reported: the model cannot tell them apart for certain. */
    private static final double CLOSE = 1.03;

    /** In the units of {@link Work}. The least promising layouts are left out beyond it. */
    static final double BUDGET = 1e8;

    private static final int MOST_TENSOR = 64;
    private static final int MOST_MICRO_BATCH = 64;

    /** With fewer tokens of a sequence on a GPU, ring attention has too little to compute. */
    private static final int SHORTEST_CONTEXT = 1024;

    record Timed(TrainingLayout layout, double time) {}

    /**
     * @param quickest the best first
     * @param complete whether the budget lasted
     */
    record Result(List<Timed> quickest, int layouts, int fitting, int simulated, boolean complete) {}

    private record Bounded(TrainingLayout layout, double bound) {}

    private final Cluster cluster;
    private final TrainingSpec spec;
    private final KernelModel gpu;
    private final Framework.Costs software;
    private final Runnable checkpoint;
    private final List<Timed> timed = new ArrayList<>();
    private double best = Double.POSITIVE_INFINITY;
    private double spent;

    LayoutSearch(Cluster cluster, TrainingSpec spec, KernelModel gpu, Runnable checkpoint) {
        this.cluster = cluster;
        this.spec = spec;
        this.gpu = gpu;
        this.checkpoint = checkpoint;
        software = spec.framework().costs;
    }

    /** @throws InvalidInputException if there is none */
    static TrainingLayout anyLayout(TrainingSpec spec) {
        return degrees(spec)
                .flatMap(degrees -> layouts(spec, degrees, Recompute.FULL))
                .findFirst()
                .orElseGet(() -> {
                    // What the spec itself settles may be at fault, and that has the plainer message.
                    TrainingLayout.given(spec);
                    throw new InvalidInputException(
                            "/spec/layout",
                            "no layout cuts " + spec.globalBatch() + " sequences into equal micro-batches on "
                                    + spec.gpus() + " GPUs; change globalBatch or gpus");
                });
    }

    /** If none fits, the result is the one that needs least memory. */
    Result run() {
        ByteSize memory = cluster.requireServer().gpu().memory();
        double capacity = memory == null ? Double.POSITIVE_INFINITY : (double) memory.bytes();
        List<TrainingLayout> all = degrees(spec)
                .flatMap(degrees -> layouts(spec, degrees, Recompute.NONE))
                .map(layout -> recomputingLeast(layout, capacity))
                .toList();
        List<TrainingLayout> fitting =
                all.stream().filter(layout -> bytes(layout) <= capacity).toList();
        List<TrainingLayout> candidates =
                fitting.isEmpty() ? List.of(Collections.min(all, Comparator.comparingDouble(this::bytes))) : fitting;

        // Layouts of the same degrees share their process groups, which are costly to lay out.
        Map<Degrees, List<Bounded>> byDegrees = candidates.stream()
                .map(this::bounded)
                .sorted(Comparator.comparingDouble(Bounded::bound))
                .collect(groupingBy(each -> each.layout.degrees(), LinkedHashMap::new, toList()));
        byDegrees.forEach(this::tryAll);

        List<Timed> quickest = timed.stream()
                .filter(each -> each.time <= CLOSE * best)
                .sorted(Comparator.comparingDouble(Timed::time))
                .toList();
        return new Result(quickest, all.size(), fitting.size(), timed.size(), spent < BUDGET);
    }

    private void tryAll(Degrees degrees, List<Bounded> layouts) {
        ProcessGroups groups = null;
        for (Bounded each : layouts) {
            if (each.bound > CLOSE * best || (spent >= BUDGET && !timed.isEmpty())) {
                return;
            }
            if (groups == null) {
                groups = new ProcessGroups(cluster, spec, degrees);
                spent += TrainingStep.WORK_PER_GPU * degrees.stageGpus();
            }
            if (boundWithCollectives(each.layout, groups) <= CLOSE * best) {
                spent += TrainingStep.work(each.layout) + TrainingStep.WORK_PER_GPU * spec.gpus();
                double time = new TrainingStep(each.layout, gpu, groups, software, checkpoint)
                        .run(checkpoint)
                        .time();
                timed.add(new Timed(each.layout, time));
                best = Math.min(best, time);
            }
        }
    }

    private Bounded bounded(TrainingLayout layout) {
        checkpoint.run();
        return new Bounded(layout, layout.bound(new LayerCosts(layout, gpu, software)::leastTime));
    }

    /** With those of the last stage, each as if alone. The others' are not worth laying out for a bound. */
    private double boundWithCollectives(TrainingLayout layout, ProcessGroups groups) {
        checkpoint.run();
        LayerCosts costs = new LayerCosts(layout, gpu, software);
        double[] passes = IntStream.range(0, layout.chunks())
                .mapToDouble(costs::leastTime)
                .toArray();
        for (int chunk : layout.chunksOn(layout.degrees().pipeline() - 1)) {
            ChunkPlan plan = new ChunkPlan(layout, chunk, costs, groups, software);
            passes[chunk] = plan.forward.time() + plan.backward.time();
        }
        return layout.bound(chunk -> passes[chunk]);
    }

    /** Recomputing only ever costs time, so the least that fits is the best. */
    private TrainingLayout recomputingLeast(TrainingLayout layout, double capacity) {
        TrainingLayout choice = layout;
        for (Recompute more :
                spec.recompute() == null ? List.of(Recompute.SELECTIVE, Recompute.FULL) : List.<Recompute>of()) {
            if (bytes(choice) <= capacity) {
                break;
            }
            choice = new TrainingLayout(spec, layout.degrees(), layout.virtualStages(), layout.microBatch(), more);
        }
        return choice;
    }

    private double bytes(TrainingLayout layout) {
        checkpoint.run();
        return MemoryFootprint.of(layout).total();
    }

    private static Stream<Degrees> degrees(TrainingSpec spec) {
        Transformer model = spec.model();
        int gpus = spec.gpus();
        List<Integer> tensors =
                choices(spec.tensor(), divisors(gpus, MOST_TENSOR).filter(degree -> model.heads() % degree == 0));
        List<Integer> contexts = choices(spec.context(), powersOfTwo(spec.sequence() / SHORTEST_CONTEXT));
        List<Integer> pipelines =
                choices(spec.pipeline(), divisors(gpus, Math.min(model.layers(), TrainingSpec.MAX_STAGES)));
        List<Integer> experts = choices(spec.expert(), divisors(model.blocks(), gpus));
        return tensors.stream()
                .flatMap(tensor -> contexts.stream()
                        .flatMap(context -> pipelines.stream()
                                .flatMap(pipeline -> experts.stream()
                                        .flatMap(
                                                expert -> choices(spec.expertTensor(), IntStream.of(1, tensor)).stream()
                                                        .map(within -> Degrees.of(
                                                                model, gpus, tensor, context, pipeline, expert, within))
                                                        .distinct()))))
                .filter(degrees -> degrees.fault(model, spec.sequence()).isEmpty());
    }

    /** Those that Megatron takes: the batch and, if interleaved, the layers and the micro-batches divide evenly. */
    private static Stream<TrainingLayout> layouts(TrainingSpec spec, Degrees degrees, Recompute recompute) {
        int stages = degrees.pipeline();
        int layers = spec.model().layers();
        // The embedding and the output layer may count as a layer each.
        List<Integer> interleavings = stages == 1
                ? List.of(1)
                : choices(
                        spec.virtualStages(),
                        IntStream.rangeClosed(1, (layers + 2) / stages)
                                .filter(turns -> turns == 1
                                        || layers % (stages * turns) == 0
                                        || (layers + 2) % (stages * turns) == 0));
        return choices(spec.microBatch(), powersOfTwo(MOST_MICRO_BATCH)).stream()
                .flatMap(microBatch -> interleavings.stream()
                        .map(turns -> new TrainingLayout(
                                spec, degrees, turns, microBatch, requireNonNullElse(spec.recompute(), recompute))))
                .filter(layout -> layout.fault().isEmpty() && spec.globalBatch() % layout.round() == 0)
                .filter(layout -> layout.virtualStages() == 1
                        || spec.virtualStages() != null
                        || layout.microBatches() % stages == 0);
    }

    private static List<Integer> choices(@Nullable Integer given, IntStream otherwise) {
        return given == null ? otherwise.boxed().toList() : List.of(given);
    }

    private static IntStream divisors(int number, int most) {
        return IntStream.rangeClosed(1, Math.min(number, most)).filter(divisor -> number % divisor == 0);
    }

    private static IntStream powersOfTwo(int most) {
        return IntStream.iterate(1, power -> power == 1 || power <= most, power -> 2 * power);
    }
}
