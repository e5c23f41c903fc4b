package dev.dryrack.cli;

import dev.dryrack.cli.failure.CommandFailure;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that {@code serve} and {@code worker} share. */
final class WorkOptions {
    @Option(names = "--threads", paramLabel = "N", description = "Points to simulate at once. Default: one a core.")
    private int threads = Runtime.getRuntime().availableProcessors();

    @Option(
            names = "--set",
            paramLabel = "NAME=VALUE",
            split = ";",
            description = "A further setting, such as a limit. May be repeated.")
    private Map<String, String> settings = new LinkedHashMap<>();

    @Option(names = "--allow-kernels", description = "Run kernels that users wrote on this host's real devices.")
    private boolean allowKernels;

    @Mixin
    private MpiOptions mpi = new MpiOptions();

    int threads(int least) {
        if (threads < least) {
            throw new CommandFailure("--threads must be " + least + " or more, not " + threads);
        }
        return threads;
    }

    /** The settings, under the names that the application knows them by. */
    Map<String, String> properties() {
        var properties = new HashMap<>(mpi.properties());
        settings.forEach((name, value) -> properties.put("dryrack." + name.strip(), value));
        if (allowKernels) {
            properties.put("dryrack.devices.allow-kernels", "true");
        }
        return properties;
    }
}
