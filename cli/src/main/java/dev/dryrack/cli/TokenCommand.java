package dev.dryrack.cli;

import dev.dryrack.cli.client.ApiPath;
import dev.dryrack.cli.client.ServerOptions;
import dev.dryrack.cli.failure.Exit;
import dev.dryrack.cli.print.Table;
import dev.dryrack.schema.Json;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

@Command(
        name = "token",
        description = "Make, list and revoke tokens. It needs an admin's token.",
        subcommands = {TokenCommand.Create.class, TokenCommand.ListAll.class, TokenCommand.Revoke.class})
final class TokenCommand {

    @Command(name = "create", description = "Make a token, and print its secret, which is shown only this once.")
    static final class Create extends Subcommand {
        @Parameters(paramLabel = "OWNER", description = "Whose it is.")
        private String owner = "";

        @Option(names = "--role", paramLabel = "ROLE", description = "reader, user or admin. Default: user.")
        private String role = "user";

        @Mixin
        private ServerOptions server = new ServerOptions();

        @Override
        public Integer call() {
            JsonNode created = server.connect()
                    .post(
                            ApiPath.of("tokens"),
                            Json.object().put("owner", owner).put("role", role));
            err().println("Made token " + created.path("id").asString());
            out().println(created.path("token").asString());
            return Exit.SUCCESS;
        }
    }

    @Command(name = "list", description = "List the tokens, without their secrets.")
    static final class ListAll extends Subcommand {
        private static final List<String> FIELDS = List.of("id", "owner", "role", "createdAt");

        @Mixin
        private ServerOptions server = new ServerOptions();

        @Override
        public Integer call() {
            var table = new Table(List.of("id", "owner", "role", "created"));
            for (JsonNode token : server.connect().get(ApiPath.of("tokens")).path("items")) {
                table.add(FIELDS.stream()
                        .map(field -> token.path(field).asString())
                        .toList());
            }
            table.print(out());
            return Exit.SUCCESS;
        }
    }

    @Command(name = "revoke", description = "Revoke a token at once.")
    static final class Revoke extends Subcommand {
        @Parameters(paramLabel = "ID", description = "As `token list` prints it.")
        private String id = "";

        @Mixin
        private ServerOptions server = new ServerOptions();

        @Override
        public Integer call() {
            server.connect().delete(ApiPath.of("tokens", id));
            return Exit.SUCCESS;
        }
    }
}
