package dev.dryrack.cli;

import dev.dryrack.analysis.logs.Dates;
import dev.dryrack.cli.client.ApiPath;
import dev.dryrack.cli.client.ServerOptions;
import dev.dryrack.cli.failure.Exit;
import dev.dryrack.cli.print.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import tools.jackson.databind.JsonNode;

@Command(
        name = "import",
        description = "Store a benchmark tool's output on a server, as a job for each table or device.")
final class ImportCommand extends Subcommand {
    @Mixin
    private LogOptions log = new LogOptions();

    @Option(names = "--name", paramLabel = "NAME", description = "What to call the jobs.")
    private @Nullable String name;

    @Option(
            names = "--measured-at",
            paramLabel = "TIME",
            description = "When it was measured, such as 2026-03-01T22:15:00Z. By default the log's own time.")
    private @Nullable String measuredAt;

    @Option(names = "--label", paramLabel = "KEY:VALUE", description = "A label for the jobs. May be repeated.")
    private List<String> labels = new ArrayList<>();

    @Option(names = "--format", paramLabel = "FORMAT", description = ListFormat.HELP)
    private ListFormat format = ListFormat.TABLE;

    @Mixin
    private ServerOptions server = new ServerOptions();

    @Override
    public Integer call() throws IOException {
        byte[] text = log.bytes();
        ApiPath route = aboutFile(log.route()).with("name", name).with("measuredAt", measuredAt);
        for (String label : labels) {
            route = route.with("label", label);
        }
        JsonNode imported = server.connect().create(route, "text/plain", text);
        imported.path("warnings").forEach(warning -> err().println("Warning: " + warning.asString()));
        switch (format) {
            case TABLE -> {
                var table = new Table(List.of("id", "points", "name"));
                imported.path("items")
                        .forEach(job -> table.add(List.of(
                                job.path("id").asString(),
                                job.at("/progress/total").asString(),
                                job.path("name").asString())));
                table.print(out());
            }
            case JSON -> out().println(imported.toPrettyString());
        }
        return Exit.SUCCESS;
    }

    /** The file's name goes before the jobs' own, unless they are given one. A pipe has no name or time. */
    private ApiPath aboutFile(ApiPath route) throws IOException {
        Path file = log.file();
        if (!Files.isRegularFile(file)) {
            return route;
        }
        String fileName = file.getFileName().toString();
        Instant written = Files.getLastModifiedTime(file).toInstant().truncatedTo(ChronoUnit.SECONDS);
        return route.with("file", name == null ? fileName : null)
                .with("fileTime", Dates.inFileName(fileName).orElse(written));
    }
}
