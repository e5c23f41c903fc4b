package dev.dryrack.opencl.benchmark;

import dev.dryrack.opencl.run.NdRange;
import java.util.List;
import java.util.Set;

/** A kernel that stores one value a work-item, timed from its enqueueing: what does it cost to start one? */
final class Launch implements Benchmark {
    @Override
    public String name() {
        return "launch";
    }

    @Override
    public List<Figure> figures() {
        return List.of(Figure.LAUNCH);
    }

    @Override
    public Set<String> reads() {
        return Set.of("workGroupSize", "workGroupsPerUnit");
    }

    @Override
    public Needs needs(OpenClSpec spec) {
        return new Needs(spec.workGroupSize(), List.of(), 0);
    }

    @Override
    public long workGroups(OpenClSpec spec) {
        return 1;
    }

    @Override
    public KernelRecipe recipe(OpenClSpec spec, long workGroups) {
        return new KernelRecipe(NdRange.line(workGroups, spec.workGroupSize()), List.of("launch")).output(1);
    }
}
