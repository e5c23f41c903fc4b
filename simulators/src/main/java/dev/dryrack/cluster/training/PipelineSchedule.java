package dev.dryrack.cluster.training;

import java.util.ArrayList;
import java.util.List;

/**
 * The order of each stage's passes: some forward passes to fill the pipeline, then one forward and one backward in turn,
 * then the backward passes that are left. With several chunks a stage, micro-batches go through each chunk in groups of
 * the pipeline's length, after the design of Megatron-LM's interleaved schedule.
 */
record PipelineSchedule(int stages, int virtualStages, int microBatches) {

    record Pass(boolean backward, int chunk, int microBatch) {}

    List<Pass> of(int stage) {
        List<Pass> forward = inOrder(stage, false);
        List<Pass> backward = inOrder(stage, true);
        int ahead = Math.min(forward.size(), warmUp(stage));
        List<Pass> order = new ArrayList<>(forward.subList(0, ahead));
        for (int turn = 0; turn < backward.size(); turn++) {
            if (ahead + turn < forward.size()) {
                order.add(forward.get(ahead + turn));
            }
            order.add(backward.get(turn));
        }
        return order;
    }

    /** The same with the fewest micro-batches that reach its steady state, which then repeats with each further group. */
    PipelineSchedule shortened() {
        int least = stages == 1 ? 3 : 3 * stages + microBatches % stages;
        return new PipelineSchedule(stages, virtualStages, Math.min(microBatches, least));
    }

    PipelineSchedule withOneMoreGroup() {
        return new PipelineSchedule(stages, virtualStages, microBatches + stages);
    }

    double passes() {
        return 2.0 * stages * virtualStages * microBatches;
    }

    private int warmUp(int stage) {
        int later = stages - stage - 1;
        return virtualStages == 1 ? later : 2 * later + (virtualStages - 1) * firstGroup();
    }

    /** It takes what is left over, since a short group would leave a stage waiting for itself. */
    private int firstGroup() {
        return Math.min(microBatches, stages + microBatches % stages);
    }

    private List<Pass> inOrder(int stage, boolean backward) {
        List<Pass> passes = new ArrayList<>();
        for (int start = 0, end = firstGroup(); start < microBatches; start = end, end += stages) {
            for (int turn = 0; turn < virtualStages; turn++) {
                int chunk = (backward ? virtualStages - 1 - turn : turn) * stages + stage;
                for (int microBatch = start; microBatch < end; microBatch++) {
                    passes.add(new Pass(backward, chunk, microBatch));
                }
            }
        }
        return passes;
    }
}
