package dev.dryrack.cli;

import dev.dryrack.cli.client.ApiPath;
import dev.dryrack.cli.client.ServerOptions;
import dev.dryrack.cli.failure.CommandFailure;
import dev.dryrack.cli.failure.Exit;
import dev.dryrack.cli.print.Table;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

@Command(name = "jobs", description = "List a server's jobs, newest first.")
final class JobsCommand extends Subcommand {
    @Parameters(paramLabel = "TEXT", arity = "0..1", description = "Text to search for.")
    private @Nullable String text;

    @Option(names = "--state", paramLabel = "STATE", description = "queued, running, succeeded, failed or cancelled.")
    private @Nullable String state;

    @Option(names = "--kind", paramLabel = "KIND", description = "Only jobs of this kind.")
    private @Nullable String kind;

    @Option(names = "--source", paramLabel = "SOURCE", description = "simulated, measured or imported.")
    private @Nullable String source;

    @Option(names = "--machine", paramLabel = "NAME", description = "Only jobs on this machine.")
    private @Nullable String machine;

    @Option(names = "--owner", paramLabel = "OWNER", description = "Only this owner's jobs.")
    private @Nullable String owner;

    @Option(names = "--label", paramLabel = "KEY:VALUE", description = "Only jobs with this label. May be repeated.")
    private List<String> labels = new ArrayList<>();

    @Option(names = "--limit", paramLabel = "N", description = "The most to list. Default: 20.")
    private int limit = 20;

    @Option(names = "--format", paramLabel = "FORMAT", description = ListFormat.HELP)
    private ListFormat format = ListFormat.TABLE;

    @Mixin
    private ServerOptions server = new ServerOptions();

    @Override
    public Integer call() {
        if (limit < 1) {
            throw new CommandFailure("--limit must be 1 or more, not " + limit);
        }
        JsonNode list = server.connect().getAll(route(), "items", limit);
        switch (format) {
            case TABLE -> printTable(list);
            case JSON -> out().println(list.toPrettyString());
        }
        return Exit.SUCCESS;
    }

    private ApiPath route() {
        ApiPath route = ApiPath.of("jobs")
                .with("q", text)
                .with("state", state)
                .with("kind", kind)
                .with("source", source)
                .with("machine", machine)
                .with("owner", owner);
        for (String label : labels) {
            route = route.with("label", label);
        }
        return route;
    }

    private void printTable(JsonNode list) {
        var localTime = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm").withZone(ZoneId.systemDefault());
        var table = new Table(List.of("id", "created", "state", "points", "kind", "source", "name"));
        for (JsonNode job : list.path("items")) {
            table.add(List.of(
                    job.path("id").asString(),
                    localTime.format(OffsetDateTime.parse(job.path("createdAt").asString())),
                    job.path("state").asString(),
                    RemoteJob.progress(job),
                    job.path("kind").asString(),
                    job.path("source").asString(),
                    job.path("name").asString("")));
        }
        table.print(out());
        if (list.hasNonNull("next")) {
            out().println("There are more: raise --limit.");
        }
    }
}
