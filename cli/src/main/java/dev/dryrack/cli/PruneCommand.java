package dev.dryrack.cli;

import dev.dryrack.cli.client.ApiPath;
import dev.dryrack.cli.client.ServerOptions;
import dev.dryrack.cli.failure.Exit;
import dev.dryrack.schema.Json;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import tools.jackson.databind.JsonNode;

@Command(
        name = "prune",
        description = "Delete old jobs, but not baselines or what other jobs need. An admin prunes everyone's.")
final class PruneCommand extends Subcommand {
    @Option(
            names = "--older-than",
            paramLabel = "DAYS",
            required = true,
            description = "Jobs that ended longer ago go.")
    private double days;

    @Mixin
    private ServerOptions server = new ServerOptions();

    @Override
    public Integer call() {
        JsonNode pruned =
                server.connect().post(ApiPath.of("jobs", "prune"), Json.object().put("olderThanDays", days));
        out().println("Deleted jobs: " + pruned.path("jobs") + ", files: " + pruned.path("files"));
        return Exit.SUCCESS;
    }
}
