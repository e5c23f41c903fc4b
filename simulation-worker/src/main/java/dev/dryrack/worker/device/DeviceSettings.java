package dev.dryrack.worker.device;

import java.time.Duration;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * @param enabled whether the worker looks for OpenCL devices
 * @param pointTime how long a driver may take over one point before it is taken to have hung
 * @param allowKernels whether its devices run kernels that users wrote
 */
@ConfigurationProperties("dryrack.devices")
record DeviceSettings(
        @DefaultValue("true") boolean enabled,
        @DefaultValue("2m") Duration pointTime,
        boolean allowKernels) {}
