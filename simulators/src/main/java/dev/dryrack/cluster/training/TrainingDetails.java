package dev.dryrack.cluster.training;

import dev.dryrack.cluster.training.TrainingSpec.Recompute;
import dev.dryrack.schema.Doc;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Doc("How a training step was laid out, and what it spent its time and memory on.")
record TrainingDetails(
        @Doc("The layout that was timed.") LayoutChoice layout,
        int nodes,

        @Doc("How many of the job's GPUs share an NVLink domain, or else a node.")
        int gpusPerDomain,

        @Doc("The model's weights.") double parameters,

        @Doc("The model's operations that each GPU gets through, in Gop/s.")
        double throughputPerGpu,

        @Doc("The stage that ends last, from 0, whose time the breakdown splits.")
        int stage,

        KernelTimes kernels,
        @Doc("That stage's collectives.") List<CollectiveUse> collectives,
        MemoryFootprint memory,

        @Doc("What a GPU has, if the machine says.") @Nullable
        Double memoryCapacity,

        @Nullable SearchReport search) {

    @Doc("The degrees of parallelism, and what goes with them.")
    record LayoutChoice(
            int tensor,
            int context,
            int pipeline,
            int virtualStages,
            int data,
            int expert,
            int expertTensor,
            int microBatch,
            @Doc("How many go through a stage in a step.") int microBatches,
            Recompute recompute) {

        static LayoutChoice of(TrainingLayout layout) {
            Degrees degrees = layout.degrees();
            return new LayoutChoice(
                    degrees.tensor(),
                    degrees.context(),
                    degrees.pipeline(),
                    layout.virtualStages(),
                    degrees.data(),
                    degrees.expert(),
                    degrees.expertTensor(),
                    layout.microBatch(),
                    layout.microBatches(),
                    layout.recompute());
        }
    }

    @Doc("A stage's computing in a step, in microseconds. Recomputation is within the first three.")
    record KernelTimes(
            double products,
            double attention,

            @Doc("Norms, activations, quantising, routing and the loss.")
            double elementwise,

            double optimizer,

            @Doc("What communication beside the kernels takes from them.")
            double interference) {}

    @Doc("The calls of one collective in a step.")
    record CollectiveUse(
            String parallelism,
            String operation,
            @Doc("In a group.") int gpus,

            @Doc("Of the largest call, as nccl-tests counts them.")
            double bytes,

            double calls,

            @Doc("What they take with no other traffic, hidden or not.")
            double microseconds,

            @Doc("What holds the largest back.") String limit) {}

    @Doc("How the best layout was found.")
    record SearchReport(
            @Doc("How many there are.") int layouts,
            @Doc("How many of them fit in memory.") int fitting,
            @Doc("How many of those had to be simulated.") int simulated,

            @Doc("The quickest, and up to nine that are within 3% of it.")
            List<RankedLayout> quickest) {}

    @Doc("A layout that a search timed.")
    record RankedLayout(LayoutChoice layout, double microseconds, double memoryBytes) {}
}
