package dev.dryrack.cli;

import dev.dryrack.cli.client.ApiClient;
import dev.dryrack.cli.client.ApiPath;
import dev.dryrack.cli.client.ServerOptions;
import dev.dryrack.cli.failure.Exit;
import dev.dryrack.cli.print.ComparisonReport;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

@Command(
        name = "compare",
        description = "Compare jobs with the first. Exits 1 if any is worse, and 2 if any is incomparable.")
final class CompareCommand extends Subcommand {
    enum Format {
        TABLE,
        MARKDOWN,
        JSON,
        HTML
    }

    @Parameters(
            paramLabel = "JOB",
            arity = "2..*",
            description = "Ids or baseline:NAME. Jobs still under way are waited for.")
    private List<String> jobs = new ArrayList<>();

    @Option(names = "--metric", paramLabel = "NAME", description = "Default: the first that all the jobs have.")
    private @Nullable String metric;

    @Option(
            names = "--on",
            paramLabel = "PATHS",
            description = "Paths to match points on. Default: those that all the jobs sweep.")
    private @Nullable String on;

    @Option(names = "--tolerance", paramLabel = "SHARE", description = "Default: 0.03.")
    private @Nullable Double tolerance;

    @Option(names = "--format", paramLabel = "FORMAT", description = "table, markdown, json or html. Default: table.")
    private Format format = Format.TABLE;

    @Mixin
    private ServerOptions server = new ServerOptions();

    @Override
    public Integer call() throws InterruptedException {
        ApiClient api = server.connect();
        for (String job : jobs) {
            if (api.get(ApiPath.of("jobs", job)).path("finishedAt").isNull()) {
                new RemoteJob(api, job).awaitEnd(err());
            }
        }
        ApiPath route = ApiPath.of("comparisons")
                .with("jobs", String.join(",", jobs))
                .with("metric", metric)
                .with("on", on)
                .with("tolerance", tolerance);
        JsonNode comparison = api.get(route);
        switch (format) {
            case TABLE -> new ComparisonReport(comparison).print(out(), false);
            case MARKDOWN -> new ComparisonReport(comparison).print(out(), true);
            case HTML -> api.download(route.with("format", "html"), out());
            case JSON -> out().println(comparison.toPrettyString());
        }
        out().flush();
        return switch (comparison.path("verdict").asString()) {
            case "incomparable" -> Exit.ERROR;
            case "worse" -> Exit.BAD_VERDICT;
            default -> Exit.SUCCESS;
        };
    }
}
