package dev.dryrack.openvx.runtime;

import static java.util.stream.Collectors.joining;

import dev.dryrack.openvx.chip.Manycore;
import dev.dryrack.openvx.kernel.ImageReduction;
import dev.dryrack.openvx.kernel.NodePass;
import dev.dryrack.openvx.plan.FramePlan;
import dev.dryrack.openvx.plan.TiledGroup;
import dev.dryrack.openvx.runtime.TileTurn.DmaTransfer;
import java.util.List;
import java.util.Optional;

/** The first cluster combines the partial results of a stage's reductions, while the others wait. */
record CombineSuperstep(FramePlan plan, List<NodePass> reductions) implements Superstep {
    private static final int LEAD = 0;

    /** Nothing, if the stage has no reductions. */
    static Optional<Superstep> after(FramePlan plan, TiledGroup stage) {
        List<NodePass> reductions = stage.group().steps().stream()
                .filter(step -> step.pass() instanceof ImageReduction)
                .toList();
        return reductions.isEmpty() ? Optional.empty() : Optional.of(new CombineSuperstep(plan, reductions));
    }

    /** Where partial results are put: in the first cluster's memory if they are small, or else in DDR. */
    static int meetingPlace(FramePlan plan, NodePass step) {
        return plan.costs().gatheredBytes(step, (ImageReduction<?>) step.pass())
                        <= plan.costs().mailboxBytes()
                ? LEAD
                : DmaTransfer.DDR;
    }

    @Override
    public String name() {
        return "combine " + reductions.stream().map(NodePass::kernel).collect(joining(" + "));
    }

    @Override
    public int turns(int cluster) {
        return cluster == LEAD ? reductions.size() : 0;
    }

    @Override
    public TileTurn turn(int cluster, int index) {
        NodePass step = reductions.get(index);
        ImageReduction<?> reduction = (ImageReduction<?>) step.pass();
        long gathered = plan.costs().gatheredBytes(step, reduction);
        boolean inDdr = meetingPlace(plan, step) == DmaTransfer.DDR;
        // A result that only the kernel's second pass reads has no name in the graph, and may stay where it is.
        boolean isNamed =
                plan.graph().operand(step.listsWritten().get(0).list().name()).isPresent();
        DmaTransfer partials = new DmaTransfer("partial " + step.kernel(), DmaTransfer.DDR, gathered, 1);
        DmaTransfer result = new DmaTransfer(
                step.kernel(),
                DmaTransfer.DDR,
                reduction.partialBytes().applyAsLong(step.domain().pixels()),
                1);
        Manycore chip = plan.chip();
        double time = chip.forkJoin().microseconds()
                + chip.clusterTime(chip.combineCyclesPerByte() * (double) gathered)
                + plan.costs().concluding(step);
        return new TileTurn(
                inDdr ? List.of(partials) : List.of(), time, 0, inDdr || isNamed ? List.of(result) : List.of());
    }
}
