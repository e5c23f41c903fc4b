package dev.dryrack.cluster.program;

import dev.dryrack.cluster.collective.Grid;
import dev.dryrack.cluster.fabric.Fabric;
import dev.dryrack.cluster.fabric.Placement;
import dev.dryrack.cluster.hardware.Cluster;
import dev.dryrack.cluster.mpi.Fidelity;
import dev.dryrack.cluster.mpi.Library;
import dev.dryrack.schema.Default;
import dev.dryrack.schema.Doc;
import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.schema.Range;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

@Doc("An application of your own, as steps that every rank of a grid runs.")
public record ProgramSpec(
        @Doc("How many nodes.") @Range(min = 1, max = 1 << 22)
        int nodes,

        @Doc("Ranks on each node. If left out 1, or one for each GPU where a step uses nccl.")
        @Range(min = 1, max = 4096)
        @Nullable
        Integer ranksPerNode,

        @Doc("The ranks along each dimension of a periodic grid, the first changing fastest. One line if left out.")
        @Range(min = 1, max = 1 << 24)
        @Nullable
        List<Integer> grid,

        @Doc("A rank starts an iteration when all of its last one has ended there. The times are for all.")
        @Default("1")
        @Range(min = 1, max = 1_000_000_000)
        int iterations,

        @Doc("What a rank does in an iteration.") List<ProgramStep> steps,
        @Doc(Fidelity.DOC) @Default("auto") Fidelity fidelity,
        @Doc(Placement.POLICY_DOC) @Default("packed") Placement.Policy placement,
        @Doc(Placement.SEED_DOC) @Nullable Integer seed,

        @Doc(Placement.POOL_DOC) @Range(min = 1, max = 1 << 22) @Nullable
        Integer pool) {

    private static final int MAX_STEPS = 256;
    private static final int MAX_DIMENSIONS = 8;

    public ProgramSpec {
        if (steps.isEmpty() || steps.size() > MAX_STEPS) {
            throw new InvalidInputException("/steps", "expected 1 to " + MAX_STEPS + " steps");
        }
        if (grid != null && (grid.isEmpty() || grid.size() > MAX_DIMENSIONS)) {
            throw new InvalidInputException("/grid", "expected 1 to " + MAX_DIMENSIONS + " dimensions");
        }
        StepGraph.of(steps);
    }

    Placement placed() {
        return Placement.of(placement, seed, pool);
    }

    Fabric on(Cluster cluster) {
        boolean nccl = steps.stream()
                .anyMatch(step ->
                        step instanceof ProgramStep.CollectiveStep collective && collective.library() == Library.NCCL);
        int perNode = ranksPerNode != null
                ? ranksPerNode
                : nccl ? cluster.requireServer().gpus().size() : 1;
        return new Fabric(cluster, nodes, perNode, placed());
    }

    Grid gridOf(int ranks) {
        double held =
                grid == null ? ranks : grid.stream().mapToDouble(size -> size).reduce(1, (a, b) -> a * b);
        if (held != ranks) {
            throw new InvalidInputException(
                    "/spec/grid",
                    String.format(
                            Locale.ROOT, "the grid %s holds %,.0f ranks, and the job has %,d", grid, held, ranks));
        }
        return new Grid(grid == null ? List.of(ranks) : grid);
    }
}
