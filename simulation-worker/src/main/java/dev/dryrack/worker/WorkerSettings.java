package dev.dryrack.worker;

import dev.dryrack.registry.Kinds;
import java.time.Duration;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * @param threads how many tasks run at once
 * @param pointTime how long a point may run before it ends with an error
 * @param grace how long a model may go on after it was told to stop, before its thread is given up
 * @param heartbeat a worker that misses four of these is given up for dead
 * @param modelVersion what this worker says that its models are; only tests of upgrades set it
 */
@ConfigurationProperties("dryrack.worker")
public record WorkerSettings(
        @DefaultValue("1") int threads,
        @DefaultValue("15m") Duration pointTime,
        @DefaultValue("1m") Duration grace,
        @DefaultValue("2s") Duration heartbeat,
        @DefaultValue(Kinds.MODEL_VERSION) String modelVersion) {}
