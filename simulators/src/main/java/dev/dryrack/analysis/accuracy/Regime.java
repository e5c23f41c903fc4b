package dev.dryrack.analysis.accuracy;

import dev.dryrack.kind.Outcome;
import dev.dryrack.units.ByteSize;
import java.util.Set;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * A kind of run on which a model has an error of its own, and the bounds that the error is held to. An error is the
 * larger of the simulated and the measured value over the smaller, less one.
 */
public enum Regime {
    MPI_PAIR_SMALL(Model.MPI_PAIR, Size.SMALL, "below 64 KiB", 0.6, 1.3),
    MPI_PAIR_LARGE(Model.MPI_PAIR, Size.LARGE, "from 64 KiB", 0.05, 0.4),
    MPI_ONE_RANK_SMALL(Model.MPI_ONE_RANK, Size.SMALL, "below 64 KiB", 0.2, 1),
    MPI_ONE_RANK_LARGE(Model.MPI_ONE_RANK, Size.LARGE, "from 64 KiB", 0.65, 1.3),
    MPI_MANY_RANKS_SMALL(Model.MPI_MANY_RANKS, Size.SMALL, "below 64 KiB", 0.7, 5),
    MPI_MANY_RANKS_LARGE(Model.MPI_MANY_RANKS, Size.LARGE, "from 64 KiB", 0.7, 6),
    NCCL_NODE_SMALL(Model.NCCL_NODE, Size.SMALL, "below 1 MiB", 0.08, 1.5),
    NCCL_NODE_MEDIUM(Model.NCCL_NODE, Size.MEDIUM, "1 to 64 MiB", 0.1, 0.4),
    NCCL_NODE_LARGE(Model.NCCL_NODE, Size.LARGE, "from 64 MiB", 0.04, 0.11),
    NCCL_NETWORK_SMALL(Model.NCCL_NETWORK, Size.SMALL, "below 1 MiB", 0.6, 3.2),
    NCCL_NETWORK_MEDIUM(Model.NCCL_NETWORK, Size.MEDIUM, "1 to 64 MiB", 0.25, 1.1),
    NCCL_NETWORK_LARGE(Model.NCCL_NETWORK, Size.LARGE, "from 64 MiB", 0.04, 0.25),
    DIRECT_COPY(Model.DIRECT_COPY, Size.LARGE, "from 16 MiB", 0.02, 0.05),
    STAGED_COPY(Model.STAGED_COPY, Size.LARGE, "from 16 MiB", 0.02, 0.05),
    ARITHMETIC(Model.ARITHMETIC, Size.LARGE, "", 0.02, 0.06),
    MEMORY_BANDWIDTH(Model.MEMORY_BANDWIDTH, Size.LARGE, "", 0.03, 0.2),

    /** Whatever the reference table has no figures for. Its bounds are assumed. */
    UNCHECKED(Model.UNCHECKED, Size.LARGE, "", 0.5, 0.9);

    /** What the regimes of one curve have in common. */
    public enum Model {
        MPI_PAIR("MPI between two nodes", SPREAD),
        MPI_ONE_RANK("MPI collectives with one rank a node", SPREAD),
        MPI_MANY_RANKS("MPI with several ranks a node", SPREAD),
        // NCCL's releases differ, besides the machines.
        NCCL_NODE("NCCL within a node", 0.15),
        NCCL_NETWORK("NCCL between nodes", 0.15),
        // A healthy GPU can be a fifth slower than the rest of its matrix.
        DIRECT_COPY("direct GPU copies", 0.2),
        // Two runs on one server differ by half and more.
        STAGED_COPY("staged GPU copies", 0.7),
        ARITHMETIC("OpenCL arithmetic", SPREAD),
        MEMORY_BANDWIDTH("OpenCL memory bandwidth", SPREAD),
        UNCHECKED("runs with no reference figures", SPREAD);

        private final String title;
        private final double spread;

        /** @param spread how much healthy machines differ among themselves, which the few references understate */
        Model(String title, double spread) {
            this.title = title;
            this.spread = spread;
        }
    }

    /** The smaller a message, the more its time owes to software that a machine's description does not name. */
    public enum Size {
        SMALL,
        MEDIUM,
        LARGE
    }

    /** Twice the 4 to 5% by which real runs on like hardware differ in the median. No smaller gap is a finding. */
    public static final double SPREAD = 0.1;

    private static final long KIB = 1 << 10;
    private static final long MIB = 1 << 20;

    private final Model model;
    private final Size size;
    private final String sizes;
    private final double medianBound;
    private final double p90Bound;

    Regime(Model model, Size size, String sizes, double medianBound, double p90Bound) {
        this.model = model;
        this.size = size;
        this.sizes = sizes;
        this.medianBound = medianBound;
        this.p90Bound = p90Bound;
    }

    /** @param outcome the simulated one, which says what the spec left to the machine */
    public static Regime of(String kind, ObjectNode spec, Outcome outcome) {
        return switch (kind) {
            case "mpi-collective" -> ofCollective(spec);
            case "gpu-p2p" -> ofCopy(spec, outcome);
            case "opencl" -> ofKernel(spec);
            default -> UNCHECKED;
        };
    }

    /** The size that a spec gives, in either way, or 0. */
    public static long bytes(ObjectNode spec) {
        JsonNode size = spec.hasNonNull("totalBytes") ? spec.path("totalBytes") : spec.path("bytes");
        return size.isString() ? ByteSize.parse(size.stringValue()).bytes() : size.asLong(0);
    }

    private static Regime ofCollective(ObjectNode spec) {
        long bytes = bytes(spec);
        boolean oneNode = spec.path("nodes").asInt(1) == 1;
        if (text(spec, "library").equals("nccl")) {
            if (oneNode) {
                return bytes < MIB ? NCCL_NODE_SMALL : bytes < 64 * MIB ? NCCL_NODE_MEDIUM : NCCL_NODE_LARGE;
            }
            return bytes < MIB ? NCCL_NETWORK_SMALL : bytes < 64 * MIB ? NCCL_NETWORK_MEDIUM : NCCL_NETWORK_LARGE;
        }
        if (text(spec, "memory").equals("device") || text(spec, "algorithm").equals("offload")) {
            return UNCHECKED;
        }
        boolean small = bytes < 64 * KIB;
        if (!oneNode && Set.of("pingpong", "stream").contains(text(spec, "operation"))) {
            return small ? MPI_PAIR_SMALL : MPI_PAIR_LARGE;
        }
        // Ranks that share a node owe much to its memory and its caches, which differ most between clusters.
        if (spec.path("ranksPerNode").asInt(1) > 1) {
            return small ? MPI_MANY_RANKS_SMALL : MPI_MANY_RANKS_LARGE;
        }
        return small ? MPI_ONE_RANK_SMALL : MPI_ONE_RANK_LARGE;
    }

    private static Regime ofCopy(ObjectNode spec, Outcome outcome) {
        String source = text(spec, "source");
        String destination = text(spec, "destination");
        if (source.equals(destination) || (source + destination).contains("/") || bytes(spec) < 16 * MIB) {
            return UNCHECKED;
        }
        return text(outcome.details(), "path").equals("staged") ? STAGED_COPY : DIRECT_COPY;
    }

    private static Regime ofKernel(ObjectNode spec) {
        return switch (text(spec, "benchmark")) {
            case "arithmetic" -> text(spec, "type").equals("half") ? UNCHECKED : ARITHMETIC;
            case "bandwidth" -> MEMORY_BANDWIDTH;
            default -> UNCHECKED;
        };
    }

    private static String text(ObjectNode object, String field) {
        return object.path(field).asString("");
    }

    public Model model() {
        return model;
    }

    public Size size() {
        return size;
    }

    public String title() {
        return sizes.isEmpty() ? model.title : model.title + ", " + sizes;
    }

    public double medianBound() {
        return medianBound;
    }

    public double p90Bound() {
        return p90Bound;
    }

    /** The factor, either way, by which a healthy machine may differ from the model. */
    public double band() {
        return 1 + p90Bound + model.spread;
    }
}
