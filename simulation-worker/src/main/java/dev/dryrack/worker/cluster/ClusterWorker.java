package dev.dryrack.worker.cluster;

import dev.dryrack.db.queue.ClusterLock;
import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.worker.Lanes;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.DisposableBean;
import org.springframework.boot.context.event.ApplicationReadyEvent;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;

/** Builds the benchmark once the worker is up, if it has a launcher, and opens a lane for the cluster. */
@Component
@EnableConfigurationProperties(ClusterSettings.class)
class ClusterWorker implements DisposableBean {
    private static final Logger LOG = LoggerFactory.getLogger(ClusterWorker.class);

    private final ClusterSettings settings;
    private final Lanes lanes;
    private final ClusterLock lock;
    private volatile @Nullable MpiBenchmark benchmark;

    ClusterWorker(ClusterSettings settings, Lanes lanes, ClusterLock lock) {
        this.settings = settings;
        this.lanes = lanes;
        this.lock = lock;
    }

    @EventListener(ApplicationReadyEvent.class)
    void offerCluster() {
        if (settings.launcher().isBlank()) {
            return;
        }
        try {
            MpiBenchmark built = MpiBenchmark.build(settings);
            benchmark = built;
            lanes.open(new RealCluster(built, lock));
            LOG.info("This worker starts MPI jobs with {}", settings.launcher());
        } catch (InvalidInputException e) {
            LOG.error("This worker starts no MPI jobs: {}", e.getMessage());
        }
    }

    @Override
    public void destroy() {
        MpiBenchmark built = benchmark;
        if (built != null) {
            built.close();
        }
    }
}
