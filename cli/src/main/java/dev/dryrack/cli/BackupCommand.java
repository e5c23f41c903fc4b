package dev.dryrack.cli;

import dev.dryrack.cli.failure.Exit;
import dev.dryrack.cli.service.Lifetime;
import dev.dryrack.cli.service.Service;
import dev.dryrack.db.backup.Backup;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "backup",
        description = "Write the whole database to a file. It is safe while Dryrack runs.",
        footer = EnvironmentDefaults.HELP)
final class BackupCommand extends Subcommand {
    @Parameters(paramLabel = "FILE", description = "A new file.")
    private Path file = Path.of("");

    @Mixin
    private DatabaseOptions database = new DatabaseOptions();

    @Override
    public Integer call() {
        Service.logOnlyErrors();
        try (var lifetime = new Lifetime()) {
            Backup.write(database.join(lifetime), file);
        }
        err().println("Wrote " + file);
        return Exit.SUCCESS;
    }
}
