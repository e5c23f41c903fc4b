package dev.dryrack.worker;

import com.github.kagkarlsson.scheduler.Scheduler;
import com.github.kagkarlsson.scheduler.SchedulerName;
import dev.dryrack.db.queue.Signals;
import dev.dryrack.db.queue.TaskQueue;
import dev.dryrack.kind.Capability;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** A worker's ways out of the queue: a db-scheduler for its threads that simulate, and one for each instrument. */
@Component
public class Lanes {
    private static final Logger LOG = LoggerFactory.getLogger(Lanes.class);

    private record Lane(
            Capability offer, Scheduler scheduler, @Nullable Instrument instrument) {}

    private final Heartbeats heartbeats;
    private final WorkerSettings settings;
    private final TaskHandler handler;
    private final Membership membership;
    private final List<Lane> lanes = new CopyOnWriteArrayList<>();

    Lanes(Heartbeats heartbeats, WorkerSettings settings, TaskHandler handler, Membership membership, Signals signals) {
        this.heartbeats = heartbeats;
        this.settings = settings;
        this.handler = handler;
        this.membership = membership;
        signals.listenForTasks(membership.id(), this::wake);
    }

    /** Offers an instrument, and runs the jobs that need it until the worker stops. */
    public synchronized void open(Instrument instrument) {
        if (!membership.stopping()) {
            start(instrument.capability(), 1, instrument);
            membership.offer(instrument.capability());
        }
    }

    synchronized void openForSimulation() {
        start(Capability.SIMULATION, settings.threads(), null);
    }

    /** Running tasks stop at their next checkpoint, store what they have finished, and hand the rest back. */
    synchronized void closeAll() {
        lanes.forEach(lane -> lane.scheduler().pause());
        membership.stopWork();
        LOG.info("Worker {} is stopping, and handing back its work", membership.id());
        for (Lane lane : lanes) {
            lane.scheduler().stop();
            Optional.ofNullable(lane.instrument()).ifPresent(Instrument::release);
        }
    }

    private void start(Capability offer, int threads, @Nullable Instrument instrument) {
        Scheduler scheduler = Scheduler.create(heartbeats.forScheduler(), handler.tasksOn(instrument))
                .commitWhenAutocommitDisabled(true)
                .tableName(TaskQueue.TABLE)
                .schedulerName(new SchedulerName.Fixed(membership.id() + "/" + lanes.size()))
                .threads(threads)
                .enablePriority()
                .jdbcCustomization(new Claims(offer))
                // Fetch when one thread is free, and never ahead: a task that waits in a worker gets no heartbeats.
                .pollUsingLockAndFetch(0.999, 1.0)
                .pollingInterval(Duration.ofSeconds(1))
                .heartbeatInterval(settings.heartbeat())
                .missedHeartbeatsLimit(4)
                .shutdownMaxWait(Duration.ofSeconds(5))
                .build();
        lanes.add(new Lane(offer, scheduler, instrument));
        scheduler.start();
    }

    private void wake(String hardware) {
        for (Lane lane : lanes) {
            if (lane.offer().hardware().equals(hardware)) {
                lane.scheduler().triggerCheckForDueExecutions();
            }
        }
    }
}
