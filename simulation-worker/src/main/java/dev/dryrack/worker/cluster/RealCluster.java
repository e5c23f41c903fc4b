package dev.dryrack.worker.cluster;

import dev.dryrack.db.queue.ClusterLock;
import dev.dryrack.job.ClusterPlan;
import dev.dryrack.job.Evaluation;
import dev.dryrack.job.MeasuredPlan;
import dev.dryrack.kind.Capability;
import dev.dryrack.kind.Context;
import dev.dryrack.worker.Instrument;
import java.util.Map;

/** The nodes that this worker's launcher reaches. */
record RealCluster(MpiBenchmark benchmark, ClusterLock lock) implements Instrument {
    @Override
    public Capability capability() {
        return Capability.CLUSTER;
    }

    /** The worker's host is often the first of the nodes. */
    @Override
    public boolean usesHost() {
        return true;
    }

    @Override
    public Map<String, String> provenance() {
        return benchmark.takeProvenance();
    }

    @Override
    public Evaluation measure(MeasuredPlan<?> plan, int point, Context context) {
        return ((ClusterPlan<?>) plan)
                .run(
                        point,
                        launch -> lock.holding(
                                context::checkpoint, () -> benchmark.run(launch, context.stopRequested())));
    }

    @Override
    public void release() {}
}
