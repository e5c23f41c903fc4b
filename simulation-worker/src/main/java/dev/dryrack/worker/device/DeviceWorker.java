package dev.dryrack.worker.device;

import dev.dryrack.db.queue.DeviceRegistry;
import dev.dryrack.kind.RealDevice;
import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.worker.InstrumentFailure;
import dev.dryrack.worker.Lanes;
import dev.dryrack.worker.Membership;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.context.event.ApplicationReadyEvent;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.SmartLifecycle;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;

/** Looks for devices once the worker is up, and opens a lane for each that it finds. */
@Component
@EnableConfigurationProperties(DeviceSettings.class)
class DeviceWorker implements SmartLifecycle {
    private static final Logger LOG = LoggerFactory.getLogger(DeviceWorker.class);

    private final DeviceSettings settings;
    private final DeviceRegistry registry;
    private final Lanes lanes;
    private final Membership membership;
    private volatile boolean running;

    DeviceWorker(DeviceSettings settings, DeviceRegistry registry, Lanes lanes, Membership membership) {
        this.settings = settings;
        this.registry = registry;
        this.lanes = lanes;
        this.membership = membership;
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
            List<LocalDevice> found = LocalDevice.find(settings, () -> !running);
            found.forEach(lanes::open);
            List<RealDevice> descriptions =
                    found.stream().map(LocalDevice::description).toList();
            while (running && !announced(descriptions)) {
                Thread.sleep(1000);
            }
        } catch (InvalidInputException | InstrumentFailure e) {
            LOG.warn("This worker offers no OpenCL device: {}", e.getMessage());
        } catch (CancellationException | InterruptedException e) {
            LOG.debug("Stopped while looking for devices", e);
        }
    }

    private boolean announced(List<RealDevice> descriptions) {
        try {
            registry.announce(membership.id(), descriptions);
            descriptions.forEach(device -> LOG.info("This worker offers the OpenCL device {}", device.name()));
            return true;
        } catch (RuntimeException e) {
            LOG.warn("Could not announce the devices; trying again: {}", e.getMessage());
            return false;
        }
    }

    @Override
    public void stop() {
        running = false;
    }

    @Override
    public boolean isRunning() {
        return running;
    }
}
