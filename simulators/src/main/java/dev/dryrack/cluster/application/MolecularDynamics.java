package dev.dryrack.cluster.application;

import dev.dryrack.cluster.collective.Grid;
import dev.dryrack.cluster.collective.Operation;
import dev.dryrack.kind.Metric;
import dev.dryrack.schema.InvalidInputException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * One time step of a Lennard-Jones liquid, cut into boxes. Positions go to the neighbours one axis after another,
 * which also carries those of the corners; forces come back the same way; and the energies are summed.
 */
record MolecularDynamics(long atoms, int nodes) implements Skeleton {
    static final Metric RATE = new Metric("stepRate", "steps/s", Metric.Better.HIGHER, "Time steps a second.");

    /** Atoms in a unit volume, and the reach of the neighbour lists, as in the usual benchmark of this liquid. */
    private static final double DENSITY = 0.8442;

    private static final double REACH = 2.8;

    /** Three doubles. */
    private static final double VECTOR_BYTES = 24;

    /** A pair gathers a position and scatters a force, a cache line each. */
    private static final double BYTES_PER_PAIR = 128;

    private static final double OPERATIONS_PER_PAIR = 30;
    private static final double SUMMED_BYTES = 8 * 8;

    @Override
    public List<Stage> stages() {
        Grid grid = Grid.cube(nodes);
        double side = Math.cbrt((double) atoms / DENSITY);
        double[] box = grid.sizes().stream().mapToDouble(parts -> side / parts).toArray();
        if (nodes > 1 && box[0] < REACH) {
            throw new InvalidInputException(
                    "/spec/nodes",
                    "a grid of " + grid.sizes() + " makes the boxes of " + atoms
                            + " atoms thinner than an atom's reach; "
                            + "use a larger size, or a node count with more even factors");
        }
        List<Faces> halos = new ArrayList<>();
        for (int axis = 0; axis < AXES; axis++) {
            List<Double> bytes = new ArrayList<>(Collections.nCopies(AXES, 0.0));
            bytes.set(axis, box[0] * box[1] * box[2] / box[axis] * REACH * DENSITY * VECTOR_BYTES);
            halos.add(new Faces(grid, bytes));
            box[axis] += 2 * REACH;
        }
        double own = (double) atoms / nodes;
        double pairs = own * 4 / 3 * Math.PI * Math.pow(REACH, 3) * DENSITY / 2;
        Roofline move = new Roofline(own * 5 * VECTOR_BYTES, 0);
        Roofline forces = new Roofline(pairs * BYTES_PER_PAIR, pairs * OPERATIONS_PER_PAIR);
        return List.of(
                new Stage("positions along x", move, halos.get(0)),
                new Stage("positions along y", Roofline.NONE, halos.get(1)),
                new Stage("positions along z", Roofline.NONE, halos.get(2)),
                new Stage("forces along z", forces, halos.get(2)),
                new Stage("forces along y", Roofline.NONE, halos.get(1)),
                new Stage("forces along x", Roofline.NONE, halos.get(0)),
                new Stage("energies", move, new Collective(Operation.ALLREDUCE, SUMMED_BYTES)));
    }

    /** Positions and velocities. */
    @Override
    public double inputBytes() {
        return 2 * VECTOR_BYTES * (double) atoms / nodes;
    }

    @Override
    public Metric rate() {
        return RATE;
    }

    @Override
    public double perMicrosecond() {
        return 1e6;
    }
}
