package dev.dryrack.worker;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.availability.AvailabilityChangeEvent;
import org.springframework.boot.availability.LivenessState;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.stereotype.Component;

/**
 * Runs a task on a thread that can be left behind. Java cannot stop a model that misses its checkpoints, but the worker
 * can go on without that thread, and report itself broken for as long as the thread holds a core.
 */
@Component
class Watchdog {
    private static final Logger LOG = LoggerFactory.getLogger(Watchdog.class);
    private static final Duration LOOK_EVERY = Duration.ofMillis(250);

    private final ExecutorService threads = Executors.newCachedThreadPool(work -> {
        Thread thread = new Thread(work, "task");
        thread.setDaemon(true);
        return thread;
    });
    private final ApplicationEventPublisher events;
    private final Duration grace;
    private int runaways;

    Watchdog(ApplicationEventPublisher events, WorkerSettings settings) {
        this.events = events;
        this.grace = settings.grace();
    }

    /**
     * @param onSlow run once, if the work does not end at once
     * @return nothing if the work was left behind
     */
    <T> Optional<T> run(Permit permit, Supplier<T> work, Runnable onSlow) {
        AtomicReference<Thread> runner = new AtomicReference<>();
        CompletableFuture<T> result = CompletableFuture.supplyAsync(
                () -> {
                    runner.set(Thread.currentThread());
                    return work.get();
                },
                threads);
        if (!endsSoon(result)) {
            onSlow.run();
        }
        Duration overdue = Duration.ZERO;
        while (!endsSoon(result)) {
            overdue = permit.modelMustStop() ? overdue.plus(LOOK_EVERY) : Duration.ZERO;
            if (overdue.compareTo(grace) > 0) {
                leaveBehind(requireNonNull(runner.get()), result);
                return Optional.empty();
            }
        }
        try {
            return Optional.of(result.join());
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }

    private static boolean endsSoon(Future<?> result) {
        try {
            result.get(LOOK_EVERY.toMillis(), TimeUnit.MILLISECONDS);
            return true;
        } catch (ExecutionException failed) {
            return true;
        } catch (TimeoutException stillRunning) {
            return false;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("the worker is stopping");
        }
    }

    private void leaveBehind(Thread thread, CompletableFuture<?> result) {
        Throwable where = new IllegalStateException("the thread is here");
        where.setStackTrace(thread.getStackTrace());
        LOG.error("A model has not stopped when told to, and still holds a core. Restart this worker.", where);
        countRunaways(1);
        var unused = result.whenComplete((value, failure) -> countRunaways(-1));
    }

    private synchronized void countRunaways(int change) {
        runaways += change;
        AvailabilityChangeEvent.publish(events, this, runaways > 0 ? LivenessState.BROKEN : LivenessState.CORRECT);
    }
}
