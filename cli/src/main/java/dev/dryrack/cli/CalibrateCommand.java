package dev.dryrack.cli;

import dev.dryrack.cli.client.ApiClient;
import dev.dryrack.cli.client.ApiPath;
import dev.dryrack.cli.client.ServerOptions;
import dev.dryrack.cli.failure.Exit;
import dev.dryrack.cli.print.CalibrationReport;
import dev.dryrack.schema.Json;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

@Command(name = "calibrate", description = "Fit a machine to imported or measured jobs, and save it on the server.")
final class CalibrateCommand extends Subcommand {
    @Parameters(paramLabel = "JOB", arity = "1..*", description = "The jobs' ids, as `import` prints them.")
    private List<String> jobs = new ArrayList<>();

    @Option(names = "--name", paramLabel = "NAME", required = true, description = "The name to save the machine under.")
    private String name = "";

    @Option(
            names = "--machine",
            paramLabel = "NAME",
            description = "The machine to start from. Default: generic-cluster.")
    private String machine = "generic-cluster";

    @Option(names = "--no-corrections", description = "Fit only physical values, with no correction curves.")
    private boolean physicalOnly;

    @Option(names = "--format", paramLabel = "FORMAT", description = ListFormat.HELP)
    private ListFormat format = ListFormat.TABLE;

    @Mixin
    private ServerOptions server = new ServerOptions();

    @Override
    public Integer call() throws InterruptedException {
        ObjectNode request = Json.object()
                .put("name", "calibration of " + name)
                .put("kind", "calibration")
                .put("machine", machine);
        request.putObject("spec")
                .put("name", name)
                .put("corrections", !physicalOnly)
                .set("jobs", Json.tree(jobs));
        ApiClient api = server.connect();
        var job = new RemoteJob(
                api, api.create(ApiPath.of("jobs"), request).path("id").asString());
        job.awaitEnd(err());
        job.requireSuccess();
        JsonNode summary =
                api.get(ApiPath.of("jobs", job.id(), "result").with("limit", 1)).path("summary");
        switch (format) {
            case TABLE -> CalibrationReport.print(summary, out());
            case JSON -> out().println(summary.toPrettyString());
        }
        return summary.path("failed").asBoolean(false) ? Exit.BAD_VERDICT : Exit.SUCCESS;
    }
}
