package dev.dryrack.cluster.training;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.dryrack.cluster.collective.Operation;
import dev.dryrack.cluster.hardware.Cluster;
import dev.dryrack.cluster.hardware.Gpu;
import dev.dryrack.cluster.nccl.NcclCall;
import dev.dryrack.cluster.program.RankProfile;
import dev.dryrack.cluster.training.ChunkPlan.Calls;
import dev.dryrack.cluster.training.ChunkPlan.TimedPass;
import dev.dryrack.cluster.training.TrainingDetails.CollectiveUse;
import dev.dryrack.cluster.training.TrainingDetails.KernelTimes;
import dev.dryrack.cluster.training.TrainingDetails.LayoutChoice;
import dev.dryrack.cluster.training.TrainingDetails.RankedLayout;
import dev.dryrack.cluster.training.TrainingDetails.SearchReport;
import dev.dryrack.cluster.training.TrainingSpec.Precision;
import dev.dryrack.cluster.training.TrainingSpec.Sharding;
import dev.dryrack.kind.Outcome;
import dev.dryrack.schema.Names;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** Explains a step that has been run, from the stage that ends last. */
final class StepReport {
    static final String BUBBLE = "pipeline bubble";
    static final String HOST = "waiting for the host";

    /** A smaller share of the step is rounding. */
    private static final double NEGLIGIBLE = 1e-9;

    private static final int LISTED_LAYOUTS = 10;

    private record Kind(Parallelism among, Operation operation) {}

    private final Cluster cluster;
    private final TrainingStep step;
    private final TrainingLayout layout;
    private final TrainingSpec spec;
    private final RankProfile profile;
    private final List<ChunkPlan> chunks;

    /** Each with as many calls as a step has. */
    private final List<Calls> calls = new ArrayList<>();

    StepReport(Cluster cluster, TrainingStep step, RankProfile profile) {
        this.cluster = cluster;
        this.step = step;
        this.profile = profile;
        layout = step.layout;
        spec = layout.spec();
        chunks = Arrays.stream(layout.chunksOn(profile.rank()))
                .mapToObj(step.chunks::get)
                .toList();
        int rounds = layout.microBatches();
        boolean sharded = spec.sharding() == Sharding.FULL;
        for (ChunkPlan chunk : chunks) {
            for (boolean backward : new boolean[] {false, true}) {
                chunk.pass(backward).segments().forEach(segment -> count(segment.calls(), rounds));
                chunk.send(backward).ifPresent(send -> count(send, rounds));
            }
            chunk.gathers.forEach(each -> count(each, sharded ? 2 * rounds : 1));
            chunk.reductions.forEach(each -> count(each, sharded ? rounds : 1));
        }
    }

    private void count(Calls each, int times) {
        calls.add(each.times(each.count() * times));
    }

    Outcome.Builder outcome(KernelModel gpu, LayoutSearch.@Nullable Result search) {
        double time = profile.time();
        double flopsPerGpu = spec.model().flopsPerToken(spec.sequence()) * spec.tokens() / spec.gpus();
        double atPeak = flopsPerGpu / gpu.peak(spec.precision() == Precision.FP8);
        Map<String, Double> shares = shares();
        double computing = shares.getOrDefault(StepProgram.COMPUTING, 0.0);
        double bubble = shares.getOrDefault(BUBBLE, 0.0);
        MemoryFootprint memory = MemoryFootprint.of(layout);
        Gpu hardware = cluster.requireServer().gpu();

        Outcome.Builder outcome = Outcome.builder()
                .metric(Training.TIME, time)
                .metric(Training.TOKENS_PER_SECOND, 1e6 * spec.tokens() / time)
                .metric(Training.UTILISATION, atPeak / time)
                .metric(Training.MEMORY_BYTES, memory.total())
                .metric(Training.COMPUTE_TIME, computing)
                .metric(
                        Training.EXPOSED_TIME,
                        shares.entrySet().stream()
                                .filter(share -> isCommunication(share.getKey()))
                                .mapToDouble(Map.Entry::getValue)
                                .sum())
                .metric(Training.BUBBLE_TIME, bubble)
                .bound("the model's operations at the GPUs' peak", atPeak, time);
        shares.forEach(outcome::share);
        KernelTimes kernels = kernels(computing);
        nameBottleneck(outcome, shares, kernels);
        hardware.shortfall(memory.total())
                .ifPresent(shortfall -> outcome.warning((search == null
                                ? "it does not fit in memory: "
                                : "no layout fits in memory, so the smallest is timed: ")
                        + shortfall));
        if (search != null && !search.complete()) {
            outcome.warning(
                    "the search stopped at its limit of work, and left out the least promising layouts; give some of the degrees");
        }
        if (hardware.memory() == null) {
            outcome.warning("the machine does not give server.gpu.memory, so any layout is taken to fit");
        }
        warnOfSpec(outcome);
        return outcome.details(new TrainingDetails(
                LayoutChoice.of(layout),
                spec.nodesOn(cluster),
                step.groups.gpusPerDomain(),
                spec.model().parameters(),
                flopsPerGpu / time / 1e3,
                profile.rank(),
                kernels,
                collectives(),
                memory,
                hardware.memory() == null ? null : (double) hardware.memory().bytes(),
                search == null ? null : report(search)));
    }

    private static boolean isCommunication(String share) {
        return Arrays.stream(Parallelism.values()).anyMatch(parallelism -> parallelism.category.equals(share));
    }

    /** They add up to the step. The bubble is whatever the stage spends waiting for the others. */
    private Map<String, Double> shares() {
        double host = sum(TimedPass::host);
        Map<String, Double> shares = new LinkedHashMap<>();
        shares.put(StepProgram.COMPUTING, profile.computeTime() - host);
        for (Parallelism parallelism : Parallelism.values()) {
            shares.put(parallelism.category, Math.max(0, profile.exposed().getOrDefault(parallelism.category, 0.0)));
        }
        shares.put(HOST, host);
        shares.put(
                BUBBLE,
                profile.time()
                        - shares.values().stream().mapToDouble(share -> share).sum());
        shares.values().removeIf(share -> share < NEGLIGIBLE * profile.time());
        return shares;
    }

    private KernelTimes kernels(double computing) {
        double optimizer = step.costs.update(profile.rank());
        double interference = computing - optimizer - sum(pass -> pass.cost().kernels());
        return new KernelTimes(
                sum(pass -> pass.cost().products),
                sum(pass -> pass.cost().attention),
                sum(pass -> pass.cost().elementwise),
                optimizer,
                interference > NEGLIGIBLE * computing ? interference : 0);
    }

    private double sum(ToDoubleFunction<TimedPass> ofPass) {
        return layout.microBatches()
                * chunks.stream()
                        .mapToDouble(
                                chunk -> ofPass.applyAsDouble(chunk.forward) + ofPass.applyAsDouble(chunk.backward))
                        .sum();
    }

    private void nameBottleneck(Outcome.Builder outcome, Map<String, Double> shares, KernelTimes kernels) {
        String largest =
                Collections.max(shares.entrySet(), Map.Entry.comparingByValue()).getKey();
        Optional<Calls> longest = calls.stream()
                .filter(each -> each.among().category.equals(largest))
                .max(Comparator.comparingDouble(Calls::time));
        if (longest.isPresent()) {
            NcclCall.Part part = longest.get().each().largestPart();
            outcome.bottleneck(largest + ", held by " + limit(longest.get())).decidedBy(part.pointer());
        } else if (largest.equals(BUBBLE)) {
            outcome.bottleneck("the pipeline's bubble: " + layout.microBatches() + " micro-batches for "
                    + layout.degrees().pipeline() + " stages");
        } else if (largest.equals(HOST)) {
            outcome.bottleneck("the host, which launches kernels more slowly than the GPU runs them");
        } else if (kernels.elementwise() + kernels.optimizer() > Math.max(kernels.products(), kernels.attention())) {
            outcome.bottleneck("computing, most of it bound by the GPU's memory")
                    .decidedBy("/server/gpu/memoryBandwidth");
        } else if (kernels.attention() > kernels.products()) {
            outcome.bottleneck("computing, most of it attention")
                    .decidedBy("/server/gpu/tensorCores/attentionEfficiency");
        } else {
            boolean ownFigure = spec.precision() == Precision.FP8
                    && requireNonNull(cluster.requireServer().gpu().tensorCores())
                                    .fp8Sustained()
                            != null;
            outcome.bottleneck("computing, most of it matrix products")
                    .decidedBy("/server/gpu/tensorCores/" + (ownFigure ? "fp8Sustained" : "sustained"));
        }
    }

    private void warnOfSpec(Outcome.Builder outcome) {
        if (spec.globalBatch() % layout.round() != 0) {
            outcome.warning("globalBatch is no multiple of data x microBatch, " + layout.round()
                    + ", so the step takes as long as one of " + layout.round() * layout.microBatches() + " sequences");
        }
        if (spec.virtualStages() != null && spec.virtualStages() > layout.virtualStages()) {
            outcome.warning("virtualStages had no effect: there is no pipeline");
        }
        if (spec.expertTensor() != null
                && spec.expertTensor() > layout.degrees().expertTensor()) {
            outcome.warning("expertTensor had no effect: the model has no experts");
        }
        spec.placed().idleFields().ifPresent(outcome::warning);
    }

    private List<CollectiveUse> collectives() {
        Map<Kind, List<Calls>> byKind = calls.stream()
                .collect(groupingBy(each -> new Kind(each.among(), each.operation()), LinkedHashMap::new, toList()));
        return byKind.values().stream()
                .map(alike -> {
                    Calls largest = Collections.max(alike, Comparator.comparingDouble(Calls::bytes));
                    return new CollectiveUse(
                            Names.of(largest.among()),
                            largest.operation().toString(),
                            layout.degrees().size(largest.among()),
                            largest.bytes(),
                            alike.stream().mapToDouble(Calls::count).sum(),
                            alike.stream().mapToDouble(Calls::time).sum(),
                            limit(largest));
                })
                .sorted(Comparator.comparingDouble(CollectiveUse::microseconds).reversed())
                .toList();
    }

    private static String limit(Calls calls) {
        NcclCall.Part part = calls.each().largestPart();
        return part.name() + ": " + part.evidence();
    }

    private static SearchReport report(LayoutSearch.Result search) {
        return new SearchReport(
                search.layouts(),
                search.fitting(),
                search.simulated(),
                search.quickest().stream()
                        .limit(LISTED_LAYOUTS)
                        .map(each -> new RankedLayout(
                                LayoutChoice.of(each.layout()),
                                each.time(),
                                MemoryFootprint.of(each.layout()).total()))
                        .toList());
    }
}
