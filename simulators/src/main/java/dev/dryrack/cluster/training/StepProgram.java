package dev.dryrack.cluster.training;

import com.carrotsearch.hppc.IntArrayList;
import dev.dryrack.cluster.fabric.Fabric;
import dev.dryrack.cluster.fabric.Flow;
import dev.dryrack.cluster.fabric.Loads;
import dev.dryrack.cluster.program.Exchange;
import dev.dryrack.cluster.program.Program;
import dev.dryrack.cluster.program.RankProfile;
import dev.dryrack.cluster.training.ChunkPlan.Calls;
import dev.dryrack.cluster.training.ChunkPlan.Segment;
import dev.dryrack.cluster.training.ChunkPlan.TimedPass;
import dev.dryrack.cluster.training.PipelineSchedule.Pass;
import dev.dryrack.cluster.training.TrainingSpec.Sharding;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Stream;

/**
 * Writes a step as a {@link Program} with one rank for each stage. A stage's GPUs all do the same at the same time, so
 * each of its collectives is one flow that carries the traffic of them all.
 */
final class StepProgram {
    static final String COMPUTING = "computing";

    /** A communicator's calls take turns. */
    private static final int DATA_LANE = 1;

    private static final int FORWARD_LANE = 2;
    private static final int BACKWARD_LANE = 3;

    private final TrainingLayout layout;
    private final List<ChunkPlan> chunks;
    private final PipelineSchedule schedule;
    private final double interference;
    private final Program program;
    private final Map<Calls, Exchange> exchanges = new HashMap<>();

    /** The call that takes a pass's result to the next stage. */
    private final Map<Pass, Integer> handOvers = new HashMap<>();

    private StepProgram(TrainingLayout layout, List<ChunkPlan> chunks, PipelineSchedule schedule, double interference) {
        this.layout = layout;
        this.chunks = chunks;
        this.schedule = schedule;
        this.interference = interference;
        program = new Program(schedule.stages());
    }

    /** @param update the optimizer's time on each stage */
    static Program of(
            TrainingLayout layout,
            List<ChunkPlan> chunks,
            PipelineSchedule schedule,
            Fabric fabric,
            double interference,
            IntToDoubleFunction update) {
        StepProgram step = new StepProgram(layout, chunks, schedule, interference);
        // Clipping needs the norm of all gradients, so no stage updates its weights before the last has its own.
        int norm = step.program.call(new Exchange.Whole(Flow.of(new Loads(fabric), 0), schedule.stages()));
        for (int stage = 0; stage < schedule.stages(); stage++) {
            step.new Stage(stage).write(norm, update.applyAsDouble(stage));
        }
        return step.program;
    }

    private int call(Calls calls, int members) {
        return program.call(exchanges.computeIfAbsent(calls, unseen -> new Exchange.Whole(calls.asFlow(), members)));
    }

    private int handOver(Pass from) {
        return handOvers.computeIfAbsent(
                from,
                unseen -> call(chunks.get(from.chunk()).send(from.backward()).orElseThrow(), 2));
    }

    private final class Stage {
        private final int rank;

        /** What the GPU's next operation waits for. */
        private final IntArrayList front = new IntArrayList();

        /** What only the optimizer waits for. */
        private final IntArrayList background = new IntArrayList();

        /** For each chunk whose weights are already on their way, the first and the last of their buckets. */
        private final Map<Integer, Buckets> prefetched = new HashMap<>();

        private int lastPassEnd = -1;

        private record Buckets(IntArrayList first, IntArrayList rest) {}

        Stage(int rank) {
            this.rank = rank;
        }

        void write(int norm, double update) {
            if (layout.spec().sharding() == Sharding.OPTIMIZER) {
                // The last step's update left each GPU with only its shard of the new weights.
                for (int chunk : layout.chunksOn(rank)) {
                    prefetched.put(chunk, gather(chunks.get(chunk)));
                }
            }
            schedule.of(rank).forEach(this::write);
            if (layout.spec().sharding() != Sharding.FULL && !layout.overlapsDataParallelism()) {
                for (int chunk : layout.chunksOn(rank)) {
                    chunks.get(chunk).reductions.forEach(calls -> then(inDataLane(calls)));
                }
            }
            front.addAll(background);
            then(waiting(program.join(rank, program.label("gradient norm", RankProfile.WAITING), norm, rank)));
            then(compute("optimizer", update));
        }

        private void write(Pass pass) {
            ChunkPlan chunk = chunks.get(pass.chunk());
            boolean sharded = layout.spec().sharding() == Sharding.FULL;
            Buckets weights = sharded ? gather(chunk) : prefetched.remove(pass.chunk());
            if (weights != null) {
                front.addAll(weights.first);
            }
            int source = pass.chunk() + (pass.backward() ? 1 : -1);
            if (source >= 0 && source < layout.chunks()) {
                int call = handOver(new Pass(pass.backward(), source, pass.microBatch()));
                int receive = program.join(rank, program.label("receive", Parallelism.PIPELINE.category), call, 1);
                if (!layout.overlapsSends() && layout.virtualStages() == 1 && lastPassEnd >= 0) {
                    // 1F1B posts it with the last pass's send, and not before.
                    program.after(receive, lastPassEnd);
                }
                front.add(receive);
            }

            boolean reduces = pass.backward()
                    && (sharded
                            || (layout.overlapsDataParallelism() && pass.microBatch() == schedule.microBatches() - 1));
            List<Calls> reductions = reduces ? chunk.reductions : List.of();
            double beside = weights == null
                    ? 0
                    : allButOneBucket(chunk.gathers).mapToDouble(Calls::time).sum();
            beside += allButOneBucket(reductions).mapToDouble(Calls::time).sum();
            allButOneBucket(reductions).forEach(calls -> background.add(inDataLane(calls)));

            compute(pass, chunk.pass(pass.backward()), beside);
            lastPassEnd = front.get(0);
            if (weights != null) {
                front.addAll(weights.rest);
            }
            if (pass.backward() ? pass.chunk() > 0 : !layout.isLast(pass.chunk())) {
                int send = waiting(
                        program.join(rank, program.label("send", Parallelism.PIPELINE.category), handOver(pass), 0));
                program.putInLane(send, pass.backward() ? BACKWARD_LANE : FORWARD_LANE);
                (layout.overlapsSends() ? background : front).add(send);
            }
            for (Calls calls : reductions) {
                // The first layer's gradient is ready only now.
                (layout.overlapsDataParallelism() ? background : front).add(inDataLane(oneBucket(calls)));
            }
        }

        private void compute(Pass pass, TimedPass timed, double dataTraffic) {
            String name = (pass.backward() ? "backward " : "forward ") + (pass.microBatch() + 1);
            then(compute(
                    name,
                    timed.alone()
                            + interference * Math.min(dataTraffic, timed.cost().kernels())));
            for (Segment segment : timed.segments()) {
                int calls = collective(segment.calls());
                if (segment.beside() > 0) {
                    then(compute(name, segment.beside()));
                    front.add(calls);
                } else {
                    then(calls);
                }
            }
        }

        /** A pass waits for its first layer's weights, and the others come while it computes. */
        private Buckets gather(ChunkPlan chunk) {
            Buckets buckets = new Buckets(new IntArrayList(), new IntArrayList());
            chunk.gathers.forEach(calls -> buckets.first.add(inDataLane(oneBucket(calls))));
            allButOneBucket(chunk.gathers).forEach(calls -> buckets.rest.add(inDataLane(calls)));
            return buckets;
        }

        /** Without overlap, all that there is counts as one bucket. */
        private Calls oneBucket(Calls calls) {
            return layout.overlapsDataParallelism() ? calls.times(1) : calls;
        }

        private Stream<Calls> allButOneBucket(List<Calls> all) {
            return all.stream()
                    .filter(calls -> layout.overlapsDataParallelism() && calls.count() > 1)
                    .map(calls -> calls.times(calls.count() - 1));
        }

        private int inDataLane(Calls calls) {
            int operation = collective(calls);
            program.putInLane(operation, DATA_LANE);
            return operation;
        }

        private int collective(Calls calls) {
            String category = calls.among().category;
            return waiting(program.join(
                    rank, program.label(calls.operation() + ", " + category, category), call(calls, 1), 0));
        }

        private int compute(String name, double time) {
            return waiting(program.compute(rank, program.label(name, COMPUTING), time));
        }

        private int waiting(int operation) {
            for (int i = 0; i < front.size(); i++) {
                program.after(operation, front.get(i));
            }
            return operation;
        }

        private void then(int operation) {
            front.clear();
            front.add(operation);
        }
    }
}
