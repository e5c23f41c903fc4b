package dev.dryrack.cli;

import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.IDefaultValueProvider;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Takes an option that was not given from its variable: {@code --postgres-home} from {@code DRYRACK_POSTGRES_HOME}. */
record EnvironmentDefaults(Map<String, String> environment) implements IDefaultValueProvider {
    static final String HELP = "%nEach option is also a variable: --database is DRYRACK_DATABASE.";

    private static final Set<String> COMMANDS = Set.of("serve", "worker", "backup", "restore");
    private static final Set<String> ANY_COMMANDS_OPTIONS =
            Set.of("--server", "--token", "--mpi-launcher", "--mpi-compiler", "--mpi-directory");

    @Override
    public @Nullable String defaultValue(ArgSpec argument) {
        if (!(argument instanceof OptionSpec option) || !hasVariable(option)) {
            return null;
        }
        String name = option.longestName().substring(2).replace('-', '_').toUpperCase(Locale.ROOT);
        String value = environment.get("DRYRACK_" + name);
        // Kubernetes sets DRYRACK_PORT=tcp://... in every pod beside a Service that is named dryrack.
        return value == null || value.isBlank() || value.startsWith("tcp://") ? null : value;
    }

    private static boolean hasVariable(OptionSpec option) {
        if (option.usageHelp() || option.versionHelp()) {
            return false;
        }
        return COMMANDS.contains(option.command().name()) || ANY_COMMANDS_OPTIONS.contains(option.longestName());
    }
}
