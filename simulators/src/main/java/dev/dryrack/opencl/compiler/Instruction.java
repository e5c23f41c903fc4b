package dev.dryrack.opencl.compiler;

import dev.dryrack.opencl.hardware.Pipeline;
import dev.dryrack.opencl.ir.Op;

/** One machine instruction. Its values are numbered as in {@link VirtualRegisters}. */
public final class Instruction {
    public enum Kind {
        COMPUTE,
        LOAD,
        STORE,
        ATOMIC,
        /** A load or store of one register's worth of a value that has no register, or of a private array. */
        SPILL,
        BARRIER,
        BRANCH
    }

    public final Kind kind;
    public final Pipeline pipeline;

    /** What it was made for. */
    public final Op op;

    /** Which of its block's accesses to memory it is, or -1. */
    public final int access;

    public int[] writes;
    public int[] reads;

    /** From 0, in the order of issue. */
    public int id;

    final String mnemonic;

    Instruction(Kind kind, String mnemonic, Pipeline pipeline, Op op, int[] writes, int[] reads, int access) {
        this.kind = kind;
        this.mnemonic = mnemonic;
        this.pipeline = pipeline;
        this.op = op;
        this.writes = writes;
        this.reads = reads;
        this.access = access;
    }

    /** Whether the two must keep their order. Any two pointers into one address space may be the same. */
    boolean conflictsWith(Instruction other) {
        boolean bothMemory = kind != Kind.COMPUTE && other.kind != Kind.COMPUTE && op.space == other.op.space;
        return ends()
                || other.ends()
                || (bothMemory && (kind != Kind.LOAD || other.kind != Kind.LOAD))
                || share(writes, other.reads)
                || share(reads, other.writes)
                || share(writes, other.writes);
    }

    private boolean ends() {
        return kind == Kind.BARRIER || kind == Kind.BRANCH;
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
