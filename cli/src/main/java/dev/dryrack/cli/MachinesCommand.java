package dev.dryrack.cli;

import dev.dryrack.cli.client.ApiClient;
import dev.dryrack.cli.client.ApiPath;
import dev.dryrack.cli.client.ServerOptions;
import dev.dryrack.cli.failure.CommandFailure;
import dev.dryrack.cli.failure.Exit;
import dev.dryrack.cli.print.Table;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

@Command(name = "machines", description = "List a server's machines, show one, or save one.")
final class MachinesCommand extends Subcommand {
    private static final List<String> COLUMNS = List.of("name", "version", "type", "description");

    @Parameters(paramLabel = "NAME[@VERSION]", arity = "0..1", description = "Print this machine's description.")
    private @Nullable String name;

    @Option(names = "--save", paramLabel = "MACHINE.json", description = "Save this as its name's next version.")
    private @Nullable Path save;

    @Option(names = "--format", paramLabel = "FORMAT", description = "Of the list: " + ListFormat.HELP)
    private ListFormat format = ListFormat.TABLE;

    @Mixin
    private ServerOptions server = new ServerOptions();

    @Override
    public Integer call() {
        if (save != null && name != null) {
            throw new CommandFailure("Give a name or --save, not both: a saved machine is named in its file");
        }
        ApiClient api = server.connect();
        if (save != null) {
            String reference = JobFile.withJson(save, new ServerStore(api)::saveMachine);
            out().println(reference);
        } else if (name != null) {
            out().println(api.get(ApiPath.of("machines", name)).toPrettyString());
        } else {
            print(api.getAll(ApiPath.of("machines"), "items", Integer.MAX_VALUE));
        }
        return Exit.SUCCESS;
    }

    private void print(JsonNode list) {
        if (format == ListFormat.JSON) {
            out().println(list.toPrettyString());
            return;
        }
        var table = new Table(COLUMNS);
        for (JsonNode machine : list.path("items")) {
            table.add(COLUMNS.stream()
                    .map(column -> machine.path(column).asString(""))
                    .toList());
        }
        table.print(out());
    }
}
