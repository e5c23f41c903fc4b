package dev.dryrack.cli;

import dev.dryrack.cli.client.ApiClient;
import dev.dryrack.cli.client.ApiPath;
import dev.dryrack.cli.client.ServerOptions;
import dev.dryrack.cli.failure.Exit;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

@Command(name = "cancel", description = "Stop jobs, keeping the points that they have finished.")
final class CancelCommand extends Subcommand {
    @Parameters(paramLabel = "ID", arity = "1..*", description = "The jobs' ids.")
    private List<String> ids = new ArrayList<>();

    @Mixin
    private ServerOptions server = new ServerOptions();

    @Override
    public Integer call() {
        ApiClient api = server.connect();
        for (String id : ids) {
            JsonNode job = api.post(ApiPath.of("jobs", id, "cancel"));
            out().println(id + " " + job.path("state").asString() + ", with " + RemoteJob.progress(job)
                    + " points done");
        }
        return Exit.SUCCESS;
    }
}
