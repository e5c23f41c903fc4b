package dev.dryrack.worker;

import dev.dryrack.db.job.JobStore;
import dev.dryrack.db.queue.Counters;
import dev.dryrack.db.queue.Task;
import dev.dryrack.db.queue.WorkerRegistry;
import dev.dryrack.kind.Capability;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Once a second, tells the database that this worker lives, and learns how many others do and what was cancelled. */
@Component
public class Membership {
    private static final Logger LOG = LoggerFactory.getLogger(Membership.class);

    private final UUID id = UUID.randomUUID();
    private final WorkerSettings settings;
    private final WorkerRegistry workers;
    private final JobStore jobs;
    private final Counters counters;
    private final Map<Permit, UUID> permits = new ConcurrentHashMap<>();
    private final Set<Capability> offers = ConcurrentHashMap.newKeySet();
    private final ScheduledExecutorService timer = Executors.newScheduledThreadPool(2);
    private final AtomicInteger tasksRunning = new AtomicInteger();
    private volatile long lastBusy = System.nanoTime();
    private volatile int liveThreads;
    private volatile boolean stopping;

    Membership(WorkerSettings settings, Heartbeats heartbeats, JobStore jobs, Counters counters) {
        this.counters = counters;
        this.settings = settings;
        this.workers = new WorkerRegistry(JdbcClient.create(heartbeats.source()));
        this.jobs = jobs;
    }

    public UUID id() {
        return id;
    }

    /** The threads of all live workers, this one's included. */
    int liveThreads() {
        return Math.max(liveThreads, settings.threads());
    }

    /** How long it has had nothing to do. */
    public Duration idleTime() {
        return Duration.ofNanos(tasksRunning.get() > 0 ? 0 : System.nanoTime() - lastBusy);
    }

    boolean stopping() {
        return stopping;
    }

    /** An artifact is made for a job that has ended, so only a task of points is revoked with its job. */
    Permit permit(Task task) {
        tasksRunning.incrementAndGet();
        Permit permit = new Permit(this::stopping, ended -> {
            permits.remove(ended);
            lastBusy = System.nanoTime();
            tasksRunning.decrementAndGet();
        });
        if (task instanceof Task.Points) {
            permits.put(permit, task.job());
        }
        return permit;
    }

    void offer(Capability capability) {
        offers.add(capability);
        announce();
    }

    void begin() {
        lastBusy = System.nanoTime();
        announce();
        everySecond(this::announce);
        everySecond(this::catchUp);
    }

    private void everySecond(Runnable step) {
        var unused = timer.scheduleWithFixedDelay(step, 1, 1, TimeUnit.SECONDS);
    }

    void stopWork() {
        stopping = true;
    }

    void end() {
        timer.shutdownNow();
        try {
            counters.save();
            workers.withdraw(id);
        } catch (RuntimeException e) {
            LOG.debug("Could not withdraw; this worker's entry will lapse", e);
        }
    }

    private synchronized void announce() {
        try {
            workers.announce(id, settings.threads(), settings.modelVersion(), offers);
            liveThreads = workers.capacity().threads();
        } catch (RuntimeException e) {
            LOG.warn("The database did not answer; trying again: {}", e.getMessage());
        }
    }

    /** This shares its connections with the worker's threads, and may have to wait for one. */
    private void catchUp() {
        try {
            Map<Permit, UUID> held = Map.copyOf(permits);
            Set<UUID> active = jobs.activeAmong(held.values());
            held.forEach((permit, job) -> {
                if (!active.contains(job)) {
                    permit.revoke();
                }
            });
            counters.save();
        } catch (RuntimeException e) {
            LOG.debug("Could not look for cancelled jobs; trying again", e);
        }
    }
}
