package dev.dryrack.cli.service;

import dev.dryrack.cli.failure.CommandFailure;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/**
 * The parts of a long-running command, which are stopped in the reverse of the order in which they started.
 *
 * <p>The JVM runs shutdown hooks all at once, so one hook has to stop them all: the pool before its database. A signal
 * that comes while a part is starting waits for that part, and so leaves nothing behind.
 */
public final class Lifetime implements AutoCloseable {
    private final Deque<AutoCloseable> parts = new ArrayDeque<>();
    private final CountDownLatch ended = new CountDownLatch(1);

    public Lifetime() {
        Runtime.getRuntime().addShutdownHook(new Thread(this::close, "shutdown"));
    }

    public synchronized <T extends AutoCloseable> T start(Supplier<T> starter) {
        if (ended.getCount() == 0) {
            throw new CommandFailure("Stopped while starting");
        }
        T part = starter.get();
        parts.push(part);
        return part;
    }

    /** Returns once a signal has stopped every part. */
    public void awaitSignal() throws InterruptedException {
        ended.await();
    }

    /** Says whether a signal has stopped every part within this time. */
    public boolean awaitSignal(Duration patience) throws InterruptedException {
        return ended.await(patience.toMillis(), TimeUnit.MILLISECONDS);
    }

    @Override
    public synchronized void close() {
        while (!parts.isEmpty()) {
            try {
                parts.pop().close();
            } catch (Exception e) {
                System.err.println("dryrack: " + e.getMessage());
            }
        }
        ended.countDown();
    }
}
