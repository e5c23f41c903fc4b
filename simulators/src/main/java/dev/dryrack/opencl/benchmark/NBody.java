package dev.dryrack.opencl.benchmark;

import static java.util.Objects.requireNonNullElse;

import dev.dryrack.opencl.run.Argument;
import dev.dryrack.schema.InvalidInputException;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The case study: the gravity of all bodies on each. The other benchmarks' lessons are its knobs. A work-item has
 * {@code chains} bodies, meets {@code vectorWidth} others at a time, and may read those from a tile in local memory.
 */
final class NBody implements Benchmark {
    private static final int AXES = 3;

    /** A body has a position and a mass. */
    private static final int FIELDS = AXES + 1;

    /** Three subtractions, six multiply-adds, three multiplications and a reciprocal square root. */
    private static final int OPERATIONS = 19;

    /** Coordinates and masses between 0 and 1. */
    private static final Argument.Content SCATTERED = (position, type) -> type.of(position * 389 % 1021 / 1024.0);

    @Override
    public String name() {
        return "case-study";
    }

    @Override
    public List<Figure> figures() {
        return List.of(Figure.THROUGHPUT);
    }

    @Override
    public Set<String> reads() {
        return Benchmarks.commonAnd("chains", "bodies", "tiled");
    }

    /** The same bodies are attracted, however many a work-item has. */
    @Override
    public long workGroups(OpenClSpec spec) {
        return Math.max(1, WORK_ITEMS / spec.workGroupSize() / spec.chains());
    }

    @Override
    public Needs needs(OpenClSpec spec) {
        if (spec.type() != DataType.FLOAT && spec.type() != DataType.DOUBLE) {
            throw new InvalidInputException("/spec/type", "the N-body case study needs float or double");
        }
        long tile = (long) FIELDS * spec.workGroupSize() * spec.vectorBytes();
        return new Needs(spec.workGroupSize(), List.of(Map.entry("type", spec.type())), tiled(spec) ? tile : 0);
    }

    @Override
    public KernelRecipe recipe(OpenClSpec spec, long workGroups) {
        int size = spec.workGroupSize();
        // Bodies are rounded up to whole vectors, and to whole tiles of one vector for each work-item.
        int granule = tiled(spec) ? size : 1;
        int vectors = granule
                * (int) Math.ceil((double) requireNonNullElse(spec.bodies(), 4096) / (spec.vectorWidth() * granule));
        return KernelRecipe.typed(spec, workGroups, "case-study")
                .define("CHAINS", spec.chains())
                .define("VECTORS", vectors)
                .define("TILED", tiled(spec))
                .input((long) FIELDS * vectors, () -> SCATTERED)
                .input((long) AXES * size * spec.chains(), () -> SCATTERED)
                .output(AXES * spec.chains())
                .does((double) OPERATIONS * vectors * spec.vectorWidth() * spec.chains(), 0);
    }

    private static boolean tiled(OpenClSpec spec) {
        return requireNonNullElse(spec.tiled(), false);
    }
}
