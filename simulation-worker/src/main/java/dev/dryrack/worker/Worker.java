package dev.dryrack.worker;

import com.github.kagkarlsson.scheduler.Scheduler;
import com.github.kagkarlsson.scheduler.SchedulerName;
import dev.dryrack.db.queue.Signals;
import dev.dryrack.db.queue.Task;
import dev.dryrack.db.queue.TaskQueue;
import java.time.Duration;
import javax.sql.DataSource;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.SmartLifecycle;
import org.springframework.stereotype.Component;

/** Runs db-scheduler on the queue for as long as the application is up. */
@Component
class Worker implements SmartLifecycle {
    private static final Logger LOG = LoggerFactory.getLogger(Worker.class);

    private final Scheduler scheduler;
    private final Presence presence;
    private final WorkerSettings settings;
    private volatile boolean running;

    Worker(DataSource dataSource, WorkerSettings settings, TaskHandler handler, Presence presence, Signals signals) {
        this.presence = presence;
        this.settings = settings;
        scheduler = Scheduler.create(dataSource, handler.named(Task.NAME))
                .tableName(TaskQueue.TABLE)
                .schedulerName(new SchedulerName.Fixed(presence.id().toString()))
                .threads(settings.threads())
                .enablePriority()
                .jdbcCustomization(new Claims())
                // Fetch when one thread is free, and never ahead: a task that waits in a worker gets no heartbeats.
                .pollUsingLockAndFetch(0.999, 1.0)
                .pollingInterval(Duration.ofSeconds(1))
                .heartbeatInterval(settings.heartbeat())
                .missedHeartbeatsLimit(4)
                .shutdownMaxWait(Duration.ofSeconds(5))
                .build();
        signals.listen(Signals.Channel.TASK_ADDED, ignored -> scheduler.triggerCheckForDueExecutions());
    }

    @Override
    public void start() {
        presence.begin();
        scheduler.start();
        running = true;
        LOG.info(
                "Worker {} has {} threads and model version {}",
                presence.id(),
                settings.threads(),
                settings.modelVersion());
    }

    /** Running tasks stop at their next checkpoint, store what they have finished, and hand the rest back. */
    @Override
    public void stop() {
        running = false;
        scheduler.pause();
        presence.stopWork();
        LOG.info("Worker {} is stopping, and handing back its work", presence.id());
        scheduler.stop();
        presence.end();
    }

    @Override
    public boolean isRunning() {
        return running;
    }
}
