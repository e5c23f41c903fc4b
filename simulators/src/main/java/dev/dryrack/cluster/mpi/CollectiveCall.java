package dev.dryrack.cluster.mpi;

import dev.dryrack.cluster.collective.Operation;
import dev.dryrack.cluster.copy.CopyPath;
import dev.dryrack.cluster.nccl.Protocol;
import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.units.ByteSize;
import org.jspecify.annotations.Nullable;

/**
 * A collective as a program calls it.
 *
 * @param bytes the whole vector or one rank's block, as the {@link Operation} has it
 * @param algorithm a name, or {@link CollectiveSpec#AUTO}
 */
public record CollectiveCall(
        Operation operation,
        double bytes,
        Library library,
        BufferLocation memory,
        CopyPath path,
        String algorithm,
        Protocol protocol,
        @Nullable ByteSize segmentBytes) {

    /** With every choice left to the library. */
    public static CollectiveCall of(
            Operation operation, double bytes, Library library, BufferLocation memory, CopyPath path) {
        return new CollectiveCall(operation, bytes, library, memory, path, CollectiveSpec.AUTO, Protocol.AUTO, null);
    }

    /** @throws InvalidInputException relative to a spec, unless it has one size, or needs none */
    public static void requireSize(Operation operation, @Nullable ByteSize bytes, @Nullable ByteSize totalBytes) {
        if (bytes != null && totalBytes != null) {
            throw new InvalidInputException("/totalBytes", "expected bytes or totalBytes, not both");
        }
        if (bytes == null && totalBytes == null && operation != Operation.BARRIER) {
            throw new InvalidInputException(
                    "/bytes", operation + " needs a size: bytes or totalBytes, such as \"1 MiB\"");
        }
    }

    /** A spec's size as {@code bytes} counts it, whichever way it was given. */
    public static double size(Operation operation, @Nullable ByteSize bytes, @Nullable ByteSize totalBytes, int ranks) {
        if (operation == Operation.BARRIER) {
            return 0;
        }
        if (totalBytes != null) {
            return (double) totalBytes.bytes() / operation.totalBytes(1, ranks);
        }
        return bytes == null ? 0 : (double) bytes.bytes();
    }

    /** The size that nccl-tests prints. */
    public double totalBytes(int ranks) {
        return operation.totalBytes(bytes, ranks);
    }

    /** The room that the buffers of the fullest node take. */
    double workingSet(int ranks, int ranksPerNode) {
        double total = totalBytes(ranks);
        return switch (operation) {
            case GATHER, SCATTER, PINGPONG, STREAM, BISTREAM, FETCH -> 2 * total;
            case ALLGATHER, REDUCE_SCATTER, BCAST -> ranksPerNode * total;
            default -> 2 * ranksPerNode * total;
        };
    }
}
