package dev.dryrack.worker;

import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.SmartLifecycle;
import org.springframework.stereotype.Component;

/** Takes tasks from the queue for as long as the application is up. */
@Component
class Worker implements SmartLifecycle {
    private static final Logger LOG = LoggerFactory.getLogger(Worker.class);

    private final Lanes lanes;
    private final Membership membership;
    private final WorkerSettings settings;
    private volatile boolean running;

    Worker(Lanes lanes, Membership membership, WorkerSettings settings) {
        this.lanes = lanes;
        this.membership = membership;
        this.settings = settings;
    }

    @Override
    public void start() {
        membership.begin();
        lanes.openForSimulation();
        running = true;
        LOG.info(
                "Worker {} has {} threads and model version {}",
                membership.id(),
                settings.threads(),
                settings.modelVersion());
    }

    @Override
    public void stop() {
        running = false;

        lanes.closeAll();
        membership.end();
    }

    @Override
    public boolean isRunning() {
        return running;
    }
}
