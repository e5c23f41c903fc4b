package dev.dryrack.cluster.training;

import dev.dryrack.cluster.collective.Operation;
import dev.dryrack.cluster.fabric.Flow;
import dev.dryrack.cluster.nccl.NcclCall;
import dev.dryrack.cluster.training.TrainingSpec.Sharding;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What one chunk of layers does, with its collectives timed on the fabric. Times are in microseconds. */
final class ChunkPlan {
    /** Megatron reduces gradients in buckets of this many weights, or of a million for each rank if that is more. */
    private static final double BUCKET_WEIGHTS = 40e6;

    /** Like calls of a collective, in a row. */
    record Calls(Parallelism among, Operation operation, double bytes, NcclCall each, double count) {
        double time() {
            return count * each.time();
        }

        Calls times(double newCount) {
            return new Calls(among, operation, bytes, each, newCount);
        }

        Flow asFlow() {
            Flow flow = each.asFlow();
            return flow.scaled(count, count * flow.delay(), count * flow.moving());
        }
    }

    /** Calls that a pass must wait for, and the computing that runs beside them. */
    record Segment(Calls calls, double beside) {}

    /**
     * A pass. Its layers are alike, so like calls of all of them make one segment.
     *
     * @param alone the computing that has no segment beside it, with the next two
     * @param interference the computing that is lost to the segments' communication
     * @param host while the GPU waits for the host
     */
    record TimedPass(PassCost cost, List<Segment> segments, double alone, double interference, double host) {
        /** With no other traffic. */
        double time() {
            return alone
                    + segments.stream()
                            .mapToDouble(segment -> Math.max(segment.beside, segment.calls.time()))
                            .sum();
        }
    }

    private record Shape(Parallelism among, Operation operation, double bytes) {}

    final TimedPass forward;
    final TimedPass backward;

    /** Of the weights before they are used, and of their gradients: one for shared weights, and one for the experts'. */
    final List<Calls> gathers = new ArrayList<>();

    final List<Calls> reductions = new ArrayList<>();

    private final TrainingLayout layout;
    private final int chunk;
    private final ProcessGroups groups;
    private final Framework.Costs software;

    ChunkPlan(TrainingLayout layout, int chunk, LayerCosts costs, ProcessGroups groups, Framework.Costs software) {
        this.layout = layout;
        this.chunk = chunk;
        this.groups = groups;
        this.software = software;
        forward = time(costs.of(chunk, false));
        backward = time(costs.of(chunk, true));
        share(Parallelism.DATA, layout.weightsOf(chunk).shared());
        share(Parallelism.EXPERT_DATA, layout.weightsOf(chunk).ofExperts());
    }

    TimedPass pass(boolean ofBackward) {
        return ofBackward ? backward : forward;
    }

    /** Its result to the next chunk, or its input's gradient to the one before. Each GPU of a tensor group sends a part. */
    Optional<Calls> send(boolean ofBackward) {
        int other = chunk + (ofBackward ? -1 : 1);
        if (other < 0 || other == layout.chunks()) {
            return Optional.empty();
        }
        double bytes = layout.tokens()
                * layout.spec().model().hidden()
                * LayerCosts.BYTES
                / layout.degrees().tensor();
        return Optional.of(new Calls(
                Parallelism.PIPELINE,
                Operation.SENDRECV,
                bytes,
                groups.send(layout.stageOf(chunk), layout.stageOf(other), bytes),
                1));
    }

    private TimedPass time(PassCost cost) {
        Map<Shape, Segment> segments = new LinkedHashMap<>();
        double hidden = 0;
        double interference = 0;
        for (PassCost.Traffic traffic : cost.traffic) {
            Calls calls = calls(traffic.among(), traffic.operation(), traffic.bytes(), traffic.calls());
            double cover = traffic.calls() * traffic.cover();
            double covered = Math.min(cover, traffic.hideable() * calls.time());
            hidden += covered;
            boolean byCopyEngines = traffic.among() == Parallelism.TENSOR
                    && layout.spec().framework().pipelinesTensorCollectives();
            interference += byCopyEngines ? 0 : software.interference() * covered;
            segments.merge(
                    new Shape(traffic.among(), traffic.operation(), traffic.bytes()),
                    new Segment(calls, covered),
                    (a, b) -> new Segment(calls.times(a.calls.count + b.calls.count), a.beside + b.beside));
        }
        double alone = cost.kernels() - hidden + interference;
        double onGpu = alone
                + segments.values().stream()
                        .mapToDouble(segment -> segment.calls.time())
                        .sum();
        // The host runs ahead of the GPU, so it only shows where it is the slower of the two.
        double host = cost.stalls + Math.max(0, cost.operators * software.launch() - onGpu);
        return new TimedPass(cost, List.copyOf(segments.values()), alone + host, interference, host);
    }

    private void share(Parallelism among, double weights) {
        int ranks = layout.degrees().size(among);
        if (ranks == 1 || weights == 0) {
            return;
        }
        Sharding sharding = layout.spec().sharding();
        double layers = layout.layersOf(chunk) + (chunk == 0 ? 1 : 0) + (layout.isLast(chunk) ? 1 : 0);
        double buckets = sharding == Sharding.FULL
                ? layers
                : layout.overlapsDataParallelism()
                        ? Math.min(layers, Math.ceil(weights / Math.max(BUCKET_WEIGHTS, 1e6 * ranks)))
                        : 1;
        double bytes = weights * LayerCosts.BYTES / buckets;
        reductions.add(calls(
                among, sharding == Sharding.NONE ? Operation.ALLREDUCE : Operation.REDUCE_SCATTER, bytes, buckets));
        if (sharding != Sharding.NONE) {
            gathers.add(calls(among, Operation.ALLGATHER, bytes, buckets));
        }
    }

    private Calls calls(Parallelism among, Operation operation, double bytes, double count) {
        return new Calls(among, operation, bytes, groups.call(layout.stageOf(chunk), among, operation, bytes), count);
    }
}
