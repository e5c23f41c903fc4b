package dev.dryrack.cluster.application;

import dev.dryrack.cluster.collective.Grid;
import dev.dryrack.kind.Metric;
import dev.dryrack.schema.InvalidInputException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * One over-relaxation sweep of a Heisenberg spin glass: the even sites, and then the odd ones. Each half updates the
 * faces of a node's block first, so that they can travel while the bulk is updated.
 */
record SpinGlass(long side, int nodes, boolean overlap) implements Skeleton {
    static final Metric RATE = new Metric("spinUpdateRate", "Gspin/s", Metric.Better.HIGHER, "Spins updated a second.");

    /** Three floats. */
    private static final double SPIN_BYTES = 12;

    /** A spin is read and written, with the neighbours that the cache misses and the couplings to all six. */
    private static final double BYTES_PER_UPDATE = 104;

    private static final double OPERATIONS_PER_UPDATE = 60;

    @Override
    public List<Stage> stages() {
        Grid grid = Grid.cube(nodes);
        if (side < grid.size(0)) {
            throw new InvalidInputException(
                    "/spec/nodes",
                    "a lattice of " + side + " cannot be cut into a grid of " + grid.sizes() + "; use a larger size");
        }
        double[] block = grid.sizes().stream()
                .mapToDouble(parts -> Math.ceil((double) side / parts))
                .toArray();
        double spins = block[0] * block[1] * block[2];
        double bulk = 1;
        List<Double> faces = new ArrayList<>();
        for (int axis = 0; axis < AXES; axis++) {
            bulk *= grid.size(axis) == 1 ? block[axis] : Math.max(0, block[axis] - 2);
            faces.add(spins / block[axis] / 2 * SPIN_BYTES);
        }
        double hidden = overlap ? bulk : 0;
        return Stream.of("even sites", "odd sites")
                .map(name -> new Stage(name, update((spins - hidden) / 2), new Faces(grid, faces), update(hidden / 2)))
                .toList();
    }

    private static Roofline update(double spins) {
        return new Roofline(spins * BYTES_PER_UPDATE, spins * OPERATIONS_PER_UPDATE);
    }

    /** A spin, and its couplings to three neighbours. */
    @Override
    public double inputBytes() {
        return Math.pow((double) side, 3) / nodes * 4 * SPIN_BYTES;
    }

    @Override
    public Metric rate() {
        return RATE;
    }

    @Override
    public double perMicrosecond() {
        return Math.pow((double) side, 3) / 1e3;
    }
}
