package dev.dryrack.api.job;

import dev.dryrack.api.http.Refusal;
import dev.dryrack.db.queue.Signals;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.SmartLifecycle;
import org.springframework.stereotype.Component;
import org.springframework.web.context.request.async.DeferredResult;

/** Lets requests wait on jobs without holding a thread each. */
@Component
public class JobWatcher implements SmartLifecycle {
    private static final Logger LOG = LoggerFactory.getLogger(JobWatcher.class);

    /** One waiter. Its check never runs on two threads at once, and signals that come close together run it once. */
    public final class Watch {
        private final String job;
        private final Runnable check;
        private final Runnable giveUp;
        private final AtomicBoolean due = new AtomicBoolean();

        private Watch(String job, Runnable check, Runnable giveUp) {
            this.job = job;
            this.check = check;
            this.giveUp = giveUp;
        }

        public void cancel() {
            watches.computeIfPresent(job, (id, all) -> all.remove(this) && all.isEmpty() ? null : all);
        }

        private void wake() {
            if (running && due.compareAndSet(false, true)) {
                threads.execute(this::run);
            }
        }

        private synchronized void run() {
            due.set(false);
            try {
                check.run();
            } catch (RuntimeException e) {
                LOG.debug("Could not look at job {}; trying again", job, e);
            }
        }
    }

    private final Map<String, Set<Watch>> watches = new ConcurrentHashMap<>();
    private final ScheduledExecutorService threads = Executors.newScheduledThreadPool(2);
    private volatile boolean running;

    JobWatcher(Signals signals) {
        signals.listen(
                Signals.Channel.JOB_CHANGED,
                job -> watches.getOrDefault(job, Set.of()).forEach(Watch::wake));
    }

    /**
     * Runs a check now, whenever the job changes, and once a second in case a signal was lost.
     *
     * @param giveUp ends the wait, when the server is stopping
     */
    public Watch watch(UUID job, Runnable check, Runnable giveUp) {
        Watch watch = new Watch(job.toString(), check, giveUp);
        watches.compute(watch.job, (id, existing) -> {
            Set<Watch> all = existing == null ? ConcurrentHashMap.newKeySet() : existing;
            all.add(watch);
            return all;
        });
        watch.wake();
        return watch;
    }

    /**
     * The first answer that {@code attempt} has, or else the fallback once the time is up. Either may throw a {@link
     * Refusal}.
     */
    public <T> DeferredResult<T> answerWhen(
            UUID job, Duration patience, Supplier<Optional<T>> attempt, Supplier<T> fallback) {
        DeferredResult<T> result = new DeferredResult<>(patience.toMillis());
        Runnable giveUp = () -> {
            try {
                result.setResult(fallback.get());
            } catch (RuntimeException e) {
                result.setErrorResult(e);
            }
        };
        Runnable check = () -> {
            try {
                attempt.get().ifPresent(result::setResult);
            } catch (Refusal e) {
                result.setErrorResult(e);
            }
        };
        result.onTimeout(giveUp);
        result.onCompletion(watch(job, check, giveUp)::cancel);
        return result;
    }

    @Override
    public void start() {
        running = true;
        var unused = threads.scheduleWithFixedDelay(() -> all().forEach(Watch::wake), 1, 1, TimeUnit.SECONDS);
    }

    /** Comes before the web server's own stop, which would otherwise wait for these requests. */
    @Override
    public void stop() {
        running = false;
        all().forEach(watch -> watch.giveUp.run());
        threads.shutdownNow();
    }

    @Override
    public boolean isRunning() {
        return running;
    }

    private Stream<Watch> all() {
        return watches.values().stream().flatMap(Set::stream);
    }
}
