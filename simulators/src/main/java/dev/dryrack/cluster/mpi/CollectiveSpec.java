package dev.dryrack.cluster.mpi;

import static java.util.Objects.requireNonNullElse;

import dev.dryrack.cluster.collective.Algorithms;
import dev.dryrack.cluster.collective.Operation;
import dev.dryrack.cluster.copy.CopyPath;
import dev.dryrack.cluster.hardware.Cluster;
import dev.dryrack.cluster.hardware.OffloadUnit;
import dev.dryrack.cluster.nccl.Algorithm;
import dev.dryrack.cluster.nccl.Protocol;
import dev.dryrack.schema.Choices;
import dev.dryrack.schema.Default;
import dev.dryrack.schema.Doc;
import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.schema.Range;
import dev.dryrack.units.ByteSize;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

@Doc("One collective, or one point-to-point test, on a cluster. The root is rank 0.")
public record CollectiveSpec(
        @Doc("What to run. pingpong (one way) and stream go from the first rank to the last.")
        Operation operation,

        @Doc("How many nodes.") @Range(min = 1, max = 1 << 22)
        int nodes,

        @Doc("Ranks on each node. They fill node 0 first. If left out 1, or with nccl one for each GPU.")
        @Range(min = 1, max = 4096)
        @Nullable
        Integer ranksPerNode,

        @Doc("The whole vector for allreduce, reduce and bcast; one rank's block for allgather, reduce-scatter, "
                + "alltoall, gather and scatter.")
        @Nullable
        ByteSize bytes,

        @Doc("In place of bytes: the size that nccl-tests prints, which counts all ranks' blocks.") @Nullable
        ByteSize totalBytes,

        @Doc("nccl runs in GPU memory, with one rank a GPU.") @Default("mpi")
        Library library,

        @Doc("Where MPI's buffers are. With device, each rank has a GPU.") @Default("host")
        Memory memory,

        @Doc("How MPI moves device buffers: straight between the devices, or staged through host memory.")
        @Default(AUTO)
        CopyPath path,

        @Doc("auto chooses as the machine's library would.") @Default(AUTO) @Choices(AlgorithmNames.class)
        String algorithm,

        @Doc("NCCL's protocol. auto takes the quickest.") @Default(AUTO)
        Protocol protocol,

        @Doc(
                "flow follows every message over shared links; rounds costs step by step; auto takes flow where that is quick.")
        @Default(AUTO)
        Fidelity fidelity,

        @Doc("The largest message of the pipeline and binary-tree algorithms; 64 KiB if left out.")
        @Range(min = 1)
        @Nullable
        ByteSize segmentBytes,

        @Doc("How many operations follow each other with no pause. The times are for all of them.")
        @Default("1")
        @Range(min = 1, max = 1_000_000_000)
        int repetitions) {

    public static final String AUTO = "auto";

    private static final int MAX_RANKS = 1 << 24;

    public enum Library {
        MPI,
        NCCL
    }

    public enum Memory {
        HOST,
        DEVICE
    }

    /** Every algorithm of any operation. */
    public static final class AlgorithmNames implements Supplier<List<String>> {
        @Override
        public List<String> get() {
            return Stream.of(
                            Stream.of(AUTO),
                            Algorithms.ALL.stream().map(Algorithms.Algorithm::name),
                            Stream.of(OffloadUnit.ALGORITHM),
                            Arrays.stream(Algorithm.values()).map(Algorithm::toString))
                    .flatMap(names -> names)
                    .distinct()
                    .toList();
        }
    }

    public CollectiveSpec {
        if (bytes != null && totalBytes != null) {
            throw new InvalidInputException("/totalBytes", "expected bytes or totalBytes, not both");
        }
        if (bytes == null && totalBytes == null && operation != Operation.BARRIER) {
            throw new InvalidInputException(
                    "/bytes", operation + " needs a size: bytes or totalBytes, such as \"1 MiB\"");
        }
        if (ranksPerNode == null && library == Library.MPI) {
            ranksPerNode = 1;
        }
        if (ranksPerNode != null && (long) nodes * ranksPerNode > MAX_RANKS) {
            throw new InvalidInputException(
                    "/ranksPerNode", "expected at most " + MAX_RANKS + " ranks on all nodes together");
        }
    }

    /** This spec with what it leaves to the machine filled in. */
    public CollectiveSpec on(Cluster cluster) {
        if (ranksPerNode != null) {
            return this;
        }
        int gpus = cluster.requireServer().gpus().size();
        try {
            return new CollectiveSpec(
                    operation,
                    nodes,
                    gpus,
                    bytes,
                    totalBytes,
                    library,
                    memory,
                    path,
                    algorithm,
                    protocol,
                    fidelity,
                    segmentBytes,
                    repetitions);
        } catch (InvalidInputException e) {
            throw e.under("/spec");
        }
    }

    /** The ranks on each node. With nccl, ask the spec that {@link #on} gives. */
    public int perNode() {
        return requireNonNullElse(ranksPerNode, 1);
    }

    public int ranks() {
        return nodes * perNode();
    }

    /** The size as {@code bytes} counts it, whichever way it was given. */
    public double size() {
        if (operation == Operation.BARRIER) {
            return 0;
        }
        if (totalBytes != null) {
            return (double) totalBytes.bytes() / operation.totalBytes(1, ranks());
        }
        return bytes == null ? 0 : (double) bytes.bytes();
    }
}
