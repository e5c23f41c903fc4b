package dev.dryrack.cli;

import dev.dryrack.cli.failure.CommandFailure;
import dev.dryrack.cli.failure.Exit;
import dev.dryrack.cli.service.Lifetime;
import dev.dryrack.cli.service.Service;
import dev.dryrack.db.backup.Backup;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "restore",
        description = "Fill a new data folder, or an empty database, from a backup of this or any earlier release.",
        footer = EnvironmentDefaults.HELP)
final class RestoreCommand extends Subcommand {
    @Parameters(paramLabel = "FILE", description = "What `backup` wrote, or pg_dump in its custom format.")
    private Path file = Path.of("");

    @Mixin
    private DatabaseOptions database = new DatabaseOptions();

    @Override
    public Integer call() {
        if (!Files.isRegularFile(file)) {
            throw new CommandFailure("There is no file " + file);
        }
        Service.logOnlyErrors();
        try (var lifetime = new Lifetime()) {
            Backup.restore(file, database.start(lifetime));
        }
        err().println("Restored " + file);
        return Exit.SUCCESS;
    }
}
