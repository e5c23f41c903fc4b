package dev.dryrack.openvx.runtime;

import static java.util.stream.Collectors.joining;

import dev.dryrack.openvx.chip.Manycore;
import dev.dryrack.openvx.graph.Step;
import dev.dryrack.openvx.kernel.Reduction;
import dev.dryrack.openvx.plan.Plan;
import dev.dryrack.openvx.runtime.Turn.Transfer;
import java.util.List;

/** The first cluster combines the partial results of a stage's reductions, while the others wait. */
record CombinePhase(Plan plan, List<Step> reductions) implements Phase {
    private static final int LEAD = 0;

    /** Where partial results are put: in the first cluster's memory if they are small, or else in DDR. */
    static int meetingPlace(Plan plan, Step step) {
        return plan.costs().gatheredBytes(step, (Reduction<?>) step.pass())
                        <= plan.costs().mailboxBytes()
                ? LEAD
                : Transfer.DDR;
    }

    @Override
    public String name() {
        return "combine " + reductions.stream().map(Step::kernel).collect(joining(" + "));
    }

    @Override
    public int turns(int cluster) {
        return cluster == LEAD ? reductions.size() : 0;
    }

    @Override
    public Turn turn(int cluster, int index) {
        Step step = reductions.get(index);
        Reduction<?> reduction = (Reduction<?>) step.pass();
        long gathered = plan.costs().gatheredBytes(step, reduction);
        boolean inDdr = meetingPlace(plan, step) == Transfer.DDR;
        boolean isOutput = plan.graph()
                .image(plan.graph().spec().nodes().get(step.node()).outputs().get(0))
                .isEmpty();
        Transfer partials = new Transfer("partial " + step.kernel(), Transfer.DDR, gathered, 1);
        Transfer result = new Transfer(
                step.kernel(),
                Transfer.DDR,
                reduction.partialBytes().applyAsLong(step.domain().pixels()),
                1);
        Manycore chip = plan.chip();
        double time =
                chip.forkJoin().microseconds() + chip.clusterTime(chip.combineCyclesPerByte() * (double) gathered);
        return new Turn(
                inDdr ? List.of(partials) : List.of(), time, 0, inDdr || isOutput ? List.of(result) : List.of());
    }
}
