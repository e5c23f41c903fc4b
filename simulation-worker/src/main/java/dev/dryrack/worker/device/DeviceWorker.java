package dev.dryrack.worker.device;

import com.github.kagkarlsson.scheduler.Scheduler;
import com.github.kagkarlsson.scheduler.SchedulerName;
import dev.dryrack.db.queue.DeviceQueue;
import dev.dryrack.db.queue.DeviceRegistry;
import dev.dryrack.db.queue.Signals;
import dev.dryrack.kind.RealDevice;
import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.worker.Presence;
import dev.dryrack.worker.WorkerSettings;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.sql.DataSource;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.context.event.ApplicationReadyEvent;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.SmartLifecycle;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;

/** Looks for devices once the worker is up, and runs a scheduler with one thread for each that it finds. */
@Component
@EnableConfigurationProperties(DeviceSettings.class)
class DeviceWorker implements SmartLifecycle {
    private static final Logger LOG = LoggerFactory.getLogger(DeviceWorker.class);

    /** db-scheduler deletes tasks whose name it does not know after this long. Here they are other devices' tasks. */
    private static final Duration NEVER = Duration.ofDays(200 * 365);

    private final DataSource dataSource;
    private final DeviceSettings settings;
    private final WorkerSettings worker;
    private final DeviceRegistry registry;
    private final DeviceTasks tasks;
    private final Presence presence;
    private final List<Scheduler> schedulers = new CopyOnWriteArrayList<>();
    private List<LocalDevice> devices = List.of();
    private volatile boolean running;

    DeviceWorker(
            DataSource dataSource,
            DeviceSettings settings,
            WorkerSettings worker,
            DeviceRegistry registry,
            DeviceTasks tasks,
            Presence presence,
            Signals signals) {
        this.dataSource = dataSource;
        this.settings = settings;
        this.worker = worker;
        this.registry = registry;
        this.tasks = tasks;
        this.presence = presence;
        signals.listen(
                Signals.Channel.DEVICE_TASK_ADDED,
                ignored -> schedulers.forEach(Scheduler::triggerCheckForDueExecutions));
    }

    @Override
    public void start() {
        running = true;
    }

    @EventListener(ApplicationReadyEvent.class)
    void lookForDevices() {
        if (settings.enabled()) {
            Thread finder = new Thread(this::findAndAnnounce, "device-finder");
            finder.setDaemon(true);
            finder.start();
        }
    }

    private void findAndAnnounce() {
        try {
            List<LocalDevice> found = LocalDevice.find(() -> !running);
            serve(found);
            List<RealDevice> descriptions =
                    found.stream().map(LocalDevice::description).toList();
            while (running && !announced(descriptions)) {
                Thread.sleep(1000);
            }
        } catch (InvalidInputException e) {
            LOG.warn("This worker offers no OpenCL device: {}", e.getMessage());
        } catch (CancellationException | InterruptedException e) {
            LOG.debug("Stopped while looking for devices", e);
        }
    }

    private boolean announced(List<RealDevice> descriptions) {
        try {
            registry.announce(presence.id(), descriptions);
            descriptions.forEach(device -> LOG.info("This worker offers the OpenCL device {}", device.name()));
            return true;
        } catch (RuntimeException e) {
            LOG.warn("Could not announce the devices; trying again: {}", e.getMessage());
            return false;
        }
    }

    private synchronized void serve(List<LocalDevice> found) {
        devices = running ? found : List.of();
        for (LocalDevice device : devices) {
            // The plain fetch strategy: lock-and-fetch would claim other models' tasks, and leave them stuck.
            Scheduler scheduler = Scheduler.create(dataSource, tasks.on(device))
                    .tableName(DeviceQueue.TABLE)
                    .schedulerName(new SchedulerName.Fixed(presence.id() + "/" + device.index()))
                    .threads(1)
                    .enablePriority()
                    .deleteUnresolvedAfter(NEVER)
                    .pollingInterval(Duration.ofSeconds(1))
                    .heartbeatInterval(worker.heartbeat())
                    .missedHeartbeatsLimit(4)
                    .shutdownMaxWait(Duration.ofSeconds(5))
                    .build();
            scheduler.start();
            schedulers.add(scheduler);
        }
    }

    /** A point that is being measured is dropped, and goes back to the queue. */
    @Override
    public synchronized void stop() {
        running = false;
        schedulers.forEach(Scheduler::pause);
        presence.stopWork();
        schedulers.forEach(Scheduler::stop);
        devices.forEach(device -> device.process().close());
    }

    @Override
    public boolean isRunning() {
        return running;
    }
}
