package dev.dryrack.cli;

import dev.dryrack.cli.client.ApiPath;
import dev.dryrack.cli.client.ServerOptions;
import dev.dryrack.cli.failure.Exit;
import dev.dryrack.schema.Json;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

@Command(name = "baseline", description = "Name a job, so that baseline:NAME can stand for its id.")
final class BaselineCommand extends Subcommand {
    @Parameters(index = "0", paramLabel = "NAME", description = "A new name, or one to move.")
    private String name = "";

    @Parameters(index = "1", paramLabel = "JOB", description = "The job's id.")
    private String job = "";

    @Mixin
    private ServerOptions server = new ServerOptions();

    @Override
    public Integer call() {
        JsonNode baseline = server.connect()
                .put(ApiPath.of("baselines", name), Json.object().put("job", job));
        out().println("baseline:" + name + " is " + baseline.path("job").asString());
        return Exit.SUCCESS;
    }
}
