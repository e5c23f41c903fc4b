package dev.dryrack.worker;

import dev.dryrack.db.job.JobStore;
import dev.dryrack.db.queue.Counters;
import dev.dryrack.db.queue.WorkerRegistry;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** Once a second, tells the database that this worker lives, and learns how many others do and what was cancelled. */
@Component
public class Presence {
    private static final Logger LOG = LoggerFactory.getLogger(Presence.class);

    /** A task's claim to run, which lasts until its job ends or the worker stops. */
    public final class Permit implements AutoCloseable {
        private final UUID job;
        private volatile boolean jobEnded;

        private Permit(UUID job) {
            this.job = job;
        }

        public boolean revoked() {
            return jobEnded || stopping;
        }

        @Override
        public void close() {
            permits.remove(this);
        }
    }

    private final UUID id = UUID.randomUUID();
    private final WorkerSettings settings;
    private final WorkerRegistry workers;
    private final JobStore jobs;
    private final Counters counters;
    private final Set<Permit> permits = ConcurrentHashMap.newKeySet();
    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
    private volatile int liveThreads;
    private volatile boolean stopping;

    Presence(WorkerSettings settings, WorkerRegistry workers, JobStore jobs, Counters counters) {
        this.counters = counters;
        this.settings = settings;
        this.workers = workers;
        this.jobs = jobs;
    }

    public UUID id() {
        return id;
    }

    /** The threads of all live workers, this one's included. */
    int liveThreads() {
        return Math.max(liveThreads, settings.threads());
    }

    boolean stopping() {
        return stopping;
    }

    public Permit permit(UUID job) {
        Permit permit = new Permit(job);
        permits.add(permit);
        return permit;
    }

    void begin() {
        beat();
        var unused = timer.scheduleWithFixedDelay(this::beat, 1, 1, TimeUnit.SECONDS);
    }

    public void stopWork() {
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

    private void beat() {
        try {
            workers.announce(id, settings.threads(), settings.modelVersion());
            counters.save();
            liveThreads = workers.capacity().threads();
            List<Permit> held = List.copyOf(permits);
            Set<UUID> active =
                    jobs.activeAmong(held.stream().map(permit -> permit.job).toList());
            held.forEach(permit -> permit.jobEnded = !active.contains(permit.job));
        } catch (RuntimeException e) {
            LOG.warn("The database did not answer; trying again: {}", e.getMessage());
        }
    }
}
