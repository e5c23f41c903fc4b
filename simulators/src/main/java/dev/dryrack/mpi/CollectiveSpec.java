package dev.dryrack.mpi;

import dev.dryrack.cluster.OffloadUnit;
import dev.dryrack.collective.Algorithms;
import dev.dryrack.collective.Algorithms.Algorithm;
import dev.dryrack.collective.Operation;
import dev.dryrack.schema.Choices;
import dev.dryrack.schema.Default;
import dev.dryrack.schema.Doc;
import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.schema.Range;
import dev.dryrack.units.ByteSize;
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

        @Doc("Ranks on each node. They fill node 0 first.") @Default("1") @Range(min = 1, max = 4096)
        int ranksPerNode,

        @Doc("The whole vector for allreduce, reduce and bcast; one rank's block for allgather, reduce-scatter, "
                + "alltoall, gather and scatter.")
        @Nullable
        ByteSize bytes,

        @Doc("In place of bytes: the size that nccl-tests prints, which counts all ranks' blocks.") @Nullable
        ByteSize totalBytes,

        @Doc("auto chooses as the machine's library would.") @Default(AUTO) @Choices(AlgorithmNames.class)
        String algorithm,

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

    /** Every algorithm of any operation. */
    public static final class AlgorithmNames implements Supplier<List<String>> {
        @Override
        public List<String> get() {
            return Stream.concat(
                            Stream.of(AUTO),
                            Stream.concat(
                                    Algorithms.ALL.stream().map(Algorithm::name), Stream.of(OffloadUnit.ALGORITHM)))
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
        if ((long) nodes * ranksPerNode > MAX_RANKS) {
            throw new InvalidInputException(
                    "/ranksPerNode", "expected at most " + MAX_RANKS + " ranks on all nodes together");
        }
    }

    public int ranks() {
        return nodes * ranksPerNode;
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
