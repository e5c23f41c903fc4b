package dev.dryrack.cli;

import dev.dryrack.cli.client.ApiClient;
import dev.dryrack.cli.client.ApiPath;
import dev.dryrack.cli.client.ServerOptions;
import dev.dryrack.cli.failure.Exit;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

@Command(name = "submit", description = "Send a job to a server, follow it, and print its result.")
final class SubmitCommand extends Subcommand {
    @Parameters(paramLabel = "JOB.json", description = "The job.")
    private Path file = Path.of("");

    @Option(
            names = "--wait",
            negatable = true,
            defaultValue = "true",
            fallbackValue = "true",
            description = "Wait for the result (the default), or only print the job's id.")
    private boolean wait;

    @Option(names = "--format", paramLabel = "FORMAT", description = ResultFormat.HELP)
    private ResultFormat format = ResultFormat.TABLE;

    @Mixin
    private ServerOptions server = new ServerOptions();

    @Override
    public Integer call() throws InterruptedException {
        ApiClient api = server.connect();
        JsonNode request = JobFile.load(file, new ServerStore(api));
        String id = api.create(ApiPath.of("jobs"), request).path("id").asString();
        if (!wait) {
            out().println(id);
            return Exit.SUCCESS;
        }
        err().println("Job " + id + " was accepted. It goes on if you stop waiting.");
        var job = new RemoteJob(api, id);
        job.awaitEnd(err());
        return job.printResult(format, out(), err());
    }
}
