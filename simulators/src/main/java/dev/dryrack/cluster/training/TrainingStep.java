package dev.dryrack.cluster.training;

import dev.dryrack.cluster.program.Execution;
import dev.dryrack.cluster.program.Program;
import dev.dryrack.cluster.program.RankProfile;
import dev.dryrack.engine.ChromeTrace;
import dev.dryrack.kind.Work;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One layout's step on a fabric. */
final class TrainingStep {
    /** What a pass costs to write and run, and a GPU to lay its collectives out, in the units of {@link Work}. */
    private static final double WORK_PER_PASS = 70;

    static final double WORK_PER_GPU = 120;

    final TrainingLayout layout;
    final ProcessGroups groups;
    final List<ChunkPlan> chunks;
    final LayerCosts costs;
    private final Framework.Costs software;

    TrainingStep(
            TrainingLayout layout,
            KernelModel gpu,
            ProcessGroups groups,
            Framework.Costs software,
            Runnable checkpoint) {
        this.layout = layout;
        this.groups = groups;
        this.software = software;
        costs = new LayerCosts(layout, gpu, software);
        chunks = IntStream.range(0, layout.chunks())
                .mapToObj(chunk -> {
                    checkpoint.run();
                    return new ChunkPlan(layout, chunk, costs, groups, software);
                })
                .toList();
    }

    /** Of {@link #run}. */
    static double work(TrainingLayout layout) {
        PipelineSchedule shortened = layout.schedule().shortened();
        return WORK_PER_PASS
                * Math.min(
                        layout.schedule().passes(),
                        shortened.passes() + shortened.withOneMoreGroup().passes());
    }

    /** A long step is extrapolated from two short ones, which differ by one group of micro-batches in the steady state. */
    RankProfile run(Runnable checkpoint) {
        PipelineSchedule whole = layout.schedule();
        PipelineSchedule shorter = whole.shortened();
        PipelineSchedule longer = shorter.withOneMoreGroup();
        if (whole.passes() <= shorter.passes() + longer.passes()) {
            return run(whole, null, checkpoint);
        }
        double furtherGroups = (double) (whole.microBatches() - shorter.microBatches()) / whole.stages();
        return run(longer, null, checkpoint).blend(furtherGroups, run(shorter, null, checkpoint));
    }

    /** Of the whole step if a timeline can hold it, and else of one with fewer micro-batches. */
    byte[] timeline(Runnable checkpoint) {
        PipelineSchedule whole = layout.schedule();
        int spansInPass = 2
                + 2
                        * chunks.stream()
                                .mapToInt(chunk -> chunk.backward.segments().size())
                                .max()
                                .orElseThrow();
        ChromeTrace trace = new ChromeTrace();
        run(whole.passes() * spansInPass <= ChromeTrace.DEFAULT_LIMIT ? whole : whole.shortened(), trace, checkpoint);
        return trace.toJson();
    }

    RankProfile run(PipelineSchedule schedule, @Nullable ChromeTrace trace, Runnable checkpoint) {
        Program program =
                StepProgram.of(layout, chunks, schedule, groups.fabric(), software.interference(), costs::update);
        return new Execution(program, groups.fabric())
                .traced(trace, stage -> "stage " + stage)
                .run(checkpoint);
    }
}
