package dev.dryrack.cluster.application;

import static java.util.Objects.requireNonNullElse;

import dev.dryrack.cluster.copy.CopyPath;
import dev.dryrack.cluster.fabric.Placement;
import dev.dryrack.schema.Default;
import dev.dryrack.schema.Doc;
import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.schema.Range;
import org.jspecify.annotations.Nullable;

@Doc("A skeleton of an application, on nodes with one accelerator each. The problem's size does not grow with them.")
public record ApplicationSpec(
        @Doc("Which application.") Name application,
        @Doc("How many nodes.") @Range(min = 1, max = 4096) int nodes,

        @Doc("How data leave and reach the accelerators. auto takes the quicker path for each exchange.")
        @Default("auto")
        CopyPath path,

        @Doc("The problem: spins along a side of the lattice (256 if left out), vertices (2^20) or atoms (32,000).")
        @Range(min = 2, max = 1e12)
        @Nullable
        Long size,

        @Doc("Whether spin-glass updates its bulk while the halos travel.") @Default("true")
        boolean overlap,

        @Doc("Multiplies the computing, to match a code whose time on one accelerator is known.")
        @Default("1")
        @Range(min = 0.001, max = 1000)
        double workFactor,

        @Doc(Placement.POLICY_DOC) @Default("packed") Placement.Policy placement,
        @Doc(Placement.SEED_DOC) @Nullable Integer seed,

        @Doc(Placement.POOL_DOC) @Range(min = 1, max = 1 << 22) @Nullable
        Integer pool) {

    private static final int MAX_LATTICE = 10_000;

    public enum Name {
        SPIN_GLASS,
        BFS,
        MOLECULAR_DYNAMICS
    }

    public ApplicationSpec {
        if (application == Name.SPIN_GLASS && size != null && size > MAX_LATTICE) {
            throw new InvalidInputException("/size", "expected at most " + MAX_LATTICE + " spins along a side");
        }
    }

    Skeleton skeleton() {
        return switch (application) {
            case SPIN_GLASS -> new SpinGlass(requireNonNullElse(size, 256L), nodes, overlap);
            case BFS -> new BreadthFirstSearch(requireNonNullElse(size, 1L << 20), nodes);
            case MOLECULAR_DYNAMICS -> new MolecularDynamics(requireNonNullElse(size, 32_000L), nodes);
        };
    }

    Placement placed() {
        return Placement.of(placement, seed, pool);
    }
}
