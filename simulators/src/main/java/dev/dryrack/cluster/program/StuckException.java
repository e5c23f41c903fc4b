package dev.dryrack.cluster.program;

/** A program that cannot end, or that leaves a message behind. */
public final class StuckException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final int operation;

    StuckException(int operation, String why) {
        super(why);
        this.operation = operation;
    }

    /** The operation that is to blame, so that a reader can say where it stood in its file. */
    public int operation() {
        return operation;
    }
}
