package dev.dryrack.cli;

import dev.dryrack.cli.client.ServerOptions;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "result", description = "Print a job's result, or as much of it as there is.")
final class ResultCommand extends Subcommand {
    @Parameters(paramLabel = "ID", description = "The job's id.")
    private String id = "";

    @Option(names = "--wait", description = "Wait for the job to end first.")
    private boolean wait;

    @Option(names = "--format", paramLabel = "FORMAT", description = ResultFormat.HELP)
    private ResultFormat format = ResultFormat.TABLE;

    @Mixin
    private ServerOptions server = new ServerOptions();

    @Override
    public Integer call() throws InterruptedException {
        var job = new RemoteJob(server.connect(), id);
        if (wait) {
            job.awaitEnd(err());
        }
        return job.printResult(format, out(), err());
    }
}
