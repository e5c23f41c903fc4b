package dev.dryrack.analysis.accuracy;

import dev.dryrack.kind.Workload;
import java.util.Optional;

/** A kind of run on which a model has an error of its own. */
public enum Regime {
    MPI_PAIR_SMALL(Model.MPI_PAIR, Size.SMALL, "below 64 KiB"),
    MPI_PAIR_LARGE(Model.MPI_PAIR, Size.LARGE, "from 64 KiB"),
    MPI_ONE_RANK_SMALL(Model.MPI_ONE_RANK, Size.SMALL, "below 64 KiB"),
    MPI_ONE_RANK_LARGE(Model.MPI_ONE_RANK, Size.LARGE, "from 64 KiB"),
    MPI_MANY_RANKS_SMALL(Model.MPI_MANY_RANKS, Size.SMALL, "below 64 KiB"),
    MPI_MANY_RANKS_LARGE(Model.MPI_MANY_RANKS, Size.LARGE, "from 64 KiB"),
    NCCL_NODE_SMALL(Model.NCCL_NODE, Size.SMALL, "below 1 MiB"),
    NCCL_NODE_MEDIUM(Model.NCCL_NODE, Size.MEDIUM, "1 to 64 MiB"),
    NCCL_NODE_LARGE(Model.NCCL_NODE, Size.LARGE, "64 MiB to 1 GiB"),
    NCCL_NODE_HUGE(Model.NCCL_NODE, Size.LARGE, "from 1 GiB"),
    NCCL_NETWORK_SMALL(Model.NCCL_NETWORK, Size.SMALL, "below 1 MiB"),
    NCCL_NETWORK_MEDIUM(Model.NCCL_NETWORK, Size.MEDIUM, "1 to 64 MiB"),
    NCCL_NETWORK_LARGE(Model.NCCL_NETWORK, Size.LARGE, "64 MiB to 1 GiB"),
    NCCL_NETWORK_HUGE(Model.NCCL_NETWORK, Size.LARGE, "from 1 GiB"),
    DIRECT_COPY(Model.DIRECT_COPY, Size.LARGE, "from 16 MiB"),
    STAGED_COPY(Model.STAGED_COPY, Size.LARGE, "from 16 MiB"),
    ARITHMETIC(Model.ARITHMETIC, Size.LARGE, ""),
    MEMORY_BANDWIDTH(Model.MEMORY_BANDWIDTH, Size.LARGE, ""),

    /** Whatever the reference table has no figures for. Its error is assumed. */
    UNCHECKED(Model.UNCHECKED, Size.LARGE, "");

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

    /** On PCIe alone, the host's processors and memory set NCCL's rate, and a GPU's name does not say which they are. */
    private static final double HOST_SPREAD = 0.3;

    static final double ASSUMED_ERROR = 1;
    private static final long KIB = 1 << 10;
    private static final long MIB = 1 << 20;

    private final Model model;
    private final Size size;
    private final String sizes;

    Regime(Model model, Size size, String sizes) {
        this.model = model;
        this.size = size;
        this.sizes = sizes;
    }

    public static Regime of(Workload workload) {
        return switch (workload.activity()) {
            case NCCL_COLLECTIVE -> ofNccl(workload);
            case MESSAGES, MPI_COLLECTIVE -> ofMpi(workload);
            case DIRECT_COPY -> isLargeCopyInNode(workload) ? DIRECT_COPY : UNCHECKED;
            case STAGED_COPY -> isLargeCopyInNode(workload) ? STAGED_COPY : UNCHECKED;
            case ARITHMETIC -> ARITHMETIC;
            case MEMORY_STREAM -> MEMORY_BANDWIDTH;
            case KERNEL, DENSE_TRAINING, EXPERT_TRAINING, OTHER -> UNCHECKED;
        };
    }

    private static Regime ofNccl(Workload workload) {
        long bytes = workload.bytes();
        // Only the links count by then. nccl-tests rounds a size down to a multiple of the ranks.
        if (bytes >= 1000 * MIB) {
            return workload.nodes() == 1 ? NCCL_NODE_HUGE : NCCL_NETWORK_HUGE;
        }
        if (workload.nodes() == 1) {
            return bytes < MIB ? NCCL_NODE_SMALL : bytes < 64 * MIB ? NCCL_NODE_MEDIUM : NCCL_NODE_LARGE;
        }
        return bytes < MIB ? NCCL_NETWORK_SMALL : bytes < 64 * MIB ? NCCL_NETWORK_MEDIUM : NCCL_NETWORK_LARGE;
    }

    private static Regime ofMpi(Workload workload) {
        boolean small = workload.bytes() < 64 * KIB;
        // The link limits a large message between nodes, whichever memory it is in.
        if (workload.activity() == Workload.Activity.MESSAGES
                && workload.medium() == Workload.Medium.NETWORK
                && !(small && workload.onGpus())) {
            return small ? MPI_PAIR_SMALL : MPI_PAIR_LARGE;
        }
        if (workload.onGpus()) {
            return UNCHECKED;
        }
        // Ranks that share a node owe much to its memory and its caches, which differ most between clusters.
        if (workload.ranksPerNode() > 1) {
            return small ? MPI_MANY_RANKS_SMALL : MPI_MANY_RANKS_LARGE;
        }
        return small ? MPI_ONE_RANK_SMALL : MPI_ONE_RANK_LARGE;
    }

    private static boolean isLargeCopyInNode(Workload copy) {
        return copy.nodes() == 1 && copy.medium() != Workload.Medium.MEMORY && copy.bytes() >= 16 * MIB;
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

    /** The factor, either way, by which a healthy machine may differ from the model. */
    public double band() {
        return band(MeasuredError.shipped(this));
    }

    public static double bandOf(Workload workload) {
        Regime regime = of(workload);
        return workload.activity() == Workload.Activity.NCCL_COLLECTIVE && workload.medium() == Workload.Medium.PCIE
                ? regime.band(MeasuredError.shipped(regime), HOST_SPREAD)
                : regime.band();
    }

    double band(Optional<MeasuredError> error) {
        return band(error, model.spread);
    }

    /** The model's error and the spread among machines are independent, so their logarithms add as squares. */
    private double band(Optional<MeasuredError> error, double spread) {
        return Math.exp(
                Math.hypot(Math.log1p(error.map(MeasuredError::p90).orElse(ASSUMED_ERROR)), Math.log1p(spread)));
    }
}
