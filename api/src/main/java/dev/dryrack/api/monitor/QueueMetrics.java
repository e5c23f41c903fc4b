package dev.dryrack.api.monitor;

import dev.dryrack.db.job.Backlog;
import dev.dryrack.db.job.JobState;
import dev.dryrack.db.queue.Counters;
import dev.dryrack.db.queue.WorkerRegistry;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.DoubleSupplier;
import org.springframework.stereotype.Component;

/**
 * They are read from the database when they are scraped, so every API server reports the same for the whole service.
 * While it does not answer they are NaN, and the scrape goes on to the JVM's own.
 */
@Component
class QueueMetrics implements MeterBinder, AutoCloseable {
    private static final Duration PATIENCE = Duration.ofSeconds(2);

    /** A scrape that has waited once in vain does not wait again for each further metric. */
    private static final Duration REST = Duration.ofSeconds(5);

    private final ExecutorService reader = Executors.newSingleThreadExecutor();
    private volatile long restUntil = System.nanoTime();
    private final Backlog backlog;
    private final WorkerRegistry workers;
    private final Counters counters;

    QueueMetrics(Backlog backlog, WorkerRegistry workers, Counters counters) {
        this.backlog = backlog;
        this.workers = workers;
        this.counters = counters;
    }

    @Override
    public void bindTo(MeterRegistry registry) {
        for (JobState state : List.of(JobState.QUEUED, JobState.RUNNING, JobState.FAILED)) {
            Gauge.builder("dryrack.jobs", () -> read(() -> backlog.jobs(state)))
                    .tag("state", state.toString())
                    .description("Stored jobs")
                    .register(registry);
        }
        Gauge.builder("dryrack.queue.points", () -> read(backlog::points))
                .description("Points not yet finished")
                .register(registry);
        Gauge.builder("dryrack.queue.age.seconds", () -> read(backlog::oldestSeconds))
                .description("The wait of the oldest queued job")
                .register(registry);
        Gauge.builder("dryrack.workers", () -> read(() -> workers.capacity().workers()))
                .description("Live workers")
                .register(registry);
        Gauge.builder(
                        "dryrack.worker.threads",
                        () -> read(() -> workers.capacity().threads()))
                .description("Their threads")
                .register(registry);
        counter(registry, "dryrack.points", Counters.Name.POINTS, "Points finished");
        counter(registry, "dryrack.points.failed", Counters.Name.FAILED_POINTS, "Points that ended with an error");
        counter(registry, "dryrack.tasks.lost", Counters.Name.LOST_TASKS, "Tasks that had to run again");
    }

    private void counter(MeterRegistry registry, String name, Counters.Name total, String description) {
        FunctionCounter.builder(name, counters, all -> read(() -> (double) all.total(total)))
                .description(description)
                .register(registry);
    }

    private double read(DoubleSupplier query) {
        if (System.nanoTime() - restUntil < 0) {
            return Double.NaN;
        }
        Future<Double> value = reader.submit(query::getAsDouble);
        try {
            return value.get(PATIENCE.toMillis(), TimeUnit.MILLISECONDS);
        } catch (ExecutionException | TimeoutException e) {
            restUntil = System.nanoTime() + REST.toNanos();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        value.cancel(false);
        return Double.NaN;
    }

    @Override
    public void close() {
        reader.shutdownNow();
    }
}
