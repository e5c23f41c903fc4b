package dev.dryrack.worker;

import java.time.Duration;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/** A task's leave to run, which lasts until its job ends or the worker stops, and for each model until its time is up. */
final class Permit implements AutoCloseable {
    private final BooleanSupplier workerStopping;
    private final Consumer<Permit> onClose;
    private volatile boolean revoked;
    private volatile boolean inModel;
    private volatile long deadline;

    Permit(BooleanSupplier workerStopping, Consumer<Permit> onClose) {
        this.workerStopping = workerStopping;
        this.onClose = onClose;
    }

    void revoke() {
        revoked = true;
    }

    boolean revoked() {
        return revoked || workerStopping.getAsBoolean();
    }

    void enterModel(Duration allowed) {
        deadline = System.nanoTime() + allowed.toNanos();
        inModel = true;
    }

    void leaveModel() {
        inModel = false;
    }

    /** Whether a model is running that should stop at its next checkpoint. */
    boolean modelMustStop() {
        return inModel && (revoked() || System.nanoTime() - deadline > 0);
    }

    @Override
    public void close() {
        onClose.accept(this);
    }
}
