package dev.dryrack.kind;

import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;

/** What a running model may ask of its surroundings. */
public record Context(InputFiles files, BooleanSupplier stopRequested) {
    /** No files, and no reason to stop. */
    public static final Context PLAIN = new Context(InputFiles.NONE, () -> false);

    /**
     * Long loops call this every few milliseconds, so that cancelling stops the work.
     *
     * @throws CancellationException if the work is no longer wanted
     */
    public void checkpoint() {
        if (stopRequested.getAsBoolean()) {
            throw new CancellationException();
        }
    }
}
