package dev.dryrack.cli;

import dev.dryrack.cli.client.ApiClient;
import dev.dryrack.cli.client.ApiPath;
import dev.dryrack.cli.client.ServerOptions;
import dev.dryrack.cli.failure.Exit;
import dev.dryrack.job.InquiryPlan;
import dev.dryrack.job.JobPlan;
import dev.dryrack.job.Result;
import dev.dryrack.job.SimulatedPlan;
import dev.dryrack.kind.Context;
import dev.dryrack.kind.Inquiry;
import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.schema.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.node.ObjectNode;

@Command(name = "sensitivity", description = "Rank a machine's parameters by their effect on a simulated point.")
final class SensitivityCommand extends Subcommand {
    @Parameters(paramLabel = "JOB", description = "A job's file, which needs no server, or a stored job's id.")
    private String job = "";

    @Option(names = "--point", paramLabel = "INDEX", description = "Default: 0.")
    private int point;

    @Option(names = "--format", paramLabel = "FORMAT", description = ResultFormat.HELP)
    private ResultFormat format = ResultFormat.TABLE;

    @Mixin
    private ServerOptions server = new ServerOptions();

    @Override
    public Integer call() throws IOException, InterruptedException {
        ObjectNode request = Json.object().put("kind", "sensitivity");
        request.putObject("spec").put("job", job).put("point", point);
        if (job.endsWith(".json") || Files.exists(Path.of(job))) {
            runHere((InquiryPlan<?>) JobPlan.of(request));
            return Exit.SUCCESS;
        }
        ApiClient api = server.connect();
        var remote = new RemoteJob(
                api, api.create(ApiPath.of("jobs"), request).path("id").asString());
        remote.awaitEnd(err());
        return remote.printResult(format, out(), err());
    }

    private void runHere(InquiryPlan<?> inquiry) throws IOException {
        var store = new LocalStore();
        SimulatedPlan plan = store.simulation(Path.of(job));
        if (point < 0 || point >= plan.sweep().size()) {
            throw new InvalidInputException(
                    "", "expected a --point from 0 to " + (plan.sweep().size() - 1));
        }
        var context = new Context(store, () -> false);
        Inquiry.Subject subject = plan.subject(point);
        Result result = Result.of(
                inquiry.run(subject, context), List.of(subject.machine().reference()));
        LocalResult.print(inquiry, result, context, format, out());
    }
}
