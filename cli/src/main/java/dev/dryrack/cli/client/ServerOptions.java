package dev.dryrack.cli.client;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of every command that is a client. */
public final class ServerOptions {
    @Option(
            names = "--server",
            paramLabel = "URL",
            description = "Default: DRYRACK_SERVER, or else http://127.0.0.1:8080.")
    private String server = "http://127.0.0.1:8080";

    @Option(
            names = "--token",
            paramLabel = "TOKEN",
            description = "For a server with access control. Default: DRYRACK_TOKEN, which process lists do not show.")
    private @Nullable String token;

    public ApiClient connect() {
        return new ApiClient(server, token);
    }
}
