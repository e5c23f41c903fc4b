package dev.dryrack.api.monitor;

import dev.dryrack.db.job.Backlog;
import dev.dryrack.db.job.JobState;
import dev.dryrack.db.queue.Counters;
import dev.dryrack.db.queue.WorkerRegistry;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.util.List;
import org.springframework.stereotype.Component;

/** Each is read from the database when it is scraped, so every API server reports the same for the whole service. */
@Component
class QueueMetrics implements MeterBinder {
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
            Gauge.builder("dryrack.jobs", () -> backlog.jobs(state))
                    .tag("state", state.toString())
                    .description("Stored jobs")
                    .register(registry);
        }
        Gauge.builder("dryrack.queue.points", backlog::points)
                .description("Points not yet finished")
                .register(registry);
        Gauge.builder("dryrack.queue.age.seconds", backlog::oldestSeconds)
                .description("The wait of the oldest queued job")
                .register(registry);
        Gauge.builder("dryrack.workers", () -> workers.capacity().workers())
                .description("Live workers")
                .register(registry);
        Gauge.builder("dryrack.worker.threads", () -> workers.capacity().threads())
                .description("Their threads")
                .register(registry);
        counter(registry, "dryrack.points", Counters.Name.POINTS, "Points finished");
        counter(registry, "dryrack.points.failed", Counters.Name.FAILED_POINTS, "Points that ended with an error");
        counter(registry, "dryrack.tasks.lost", Counters.Name.LOST_TASKS, "Tasks that had to run again");
    }

    private void counter(MeterRegistry registry, String name, Counters.Name total, String description) {
        FunctionCounter.builder(name, counters, all -> (double) all.total(total))
                .description(description)
                .register(registry);
    }
}
