package dev.dryrack.opencl.compiler;

import dev.dryrack.opencl.hardware.Pipeline;
import dev.dryrack.opencl.kernel.Buffer;
import dev.dryrack.opencl.kernel.Index;
import org.jspecify.annotations.Nullable;

/**
 * One machine instruction. Its values are numbered as in {@link Values}, each being one component of a variable.
 *
 * @param operands as the listing shows them
 * @param access what a load or store reaches
 */
@SuppressWarnings("ArrayRecordComponent") // Read in the simulator's inner loop, and never changed or compared.
public record Instruction(
        Kind kind,
        String mnemonic,
        String operands,
        Pipeline pipeline,
        int[] writes,
        int[] reads,
        @Nullable Access access) {

    public enum Kind {
        COMPUTE,
        LOAD,
        STORE,
        /** A load from an address that the last one gave, which may be anywhere in its buffer. */
        CHASE,
        /** A load or store of a value that has no register. */
        SPILL,
        BARRIER,
        /** Ends a loop's trip. */
        LOOP,
        /** Jumps over a path that none of the wave's work-items takes. */
        SKIP
    }

    /**
     * The part of an element that each work-item moves.
     *
     * @param loop the depth of the loop whose counter the index uses
     */
    public record Access(Buffer buffer, Index index, int loop, int offset, int bytes) {}

    /** Whether the two must keep their order. */
    boolean conflictsWith(Instruction other) {
        boolean bothMemory = kind != Kind.COMPUTE && other.kind != Kind.COMPUTE;
        return (bothMemory && (kind != Kind.LOAD || other.kind != Kind.LOAD))
                || share(writes, other.reads)
                || share(reads, other.writes)
                || share(writes, other.writes);
    }

    private static boolean share(int[] some, int[] others) {
        for (int value : some) {
            for (int other : others) {
                if (value == other) {
                    return true;
                }
            }
        }
        return false;
    }
}
