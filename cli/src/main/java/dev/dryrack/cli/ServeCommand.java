package dev.dryrack.cli;

import dev.dryrack.api.access.AccessControl;
import dev.dryrack.cli.failure.CommandFailure;
import dev.dryrack.cli.failure.Exit;
import dev.dryrack.cli.service.Lifetime;
import dev.dryrack.cli.service.Preflight;
import dev.dryrack.cli.service.Service;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "serve",
        description = "Run the API, the dashboard and a worker. --threads 0 leaves the worker out.",
        footer = EnvironmentDefaults.HELP)
final class ServeCommand extends Subcommand {
    @Option(names = "--port", paramLabel = "PORT", description = "Default: 8080.")
    private int port = 8080;

    @Option(names = "--bind", paramLabel = "ADDRESS", description = "The address to listen on. Default: 127.0.0.1.")
    private InetAddress bind = InetAddress.getLoopbackAddress();

    @Mixin
    private DatabaseOptions database = new DatabaseOptions();

    @Option(
            names = "--admin-token",
            paramLabel = "TOKEN",
            description = "Turns access control on. Give it as DRYRACK_ADMIN_TOKEN, out of process lists.")
    private String adminToken = "";

    @Option(
            names = "--host",
            paramLabel = "NAME",
            split = ",",
            description = "A name that the service is reached by, beside localhost and bare addresses.")
    private List<String> hosts = new ArrayList<>();

    @Option(
            names = "--allow-anyone",
            description = "With no tokens, let in anyone who can reach it, and not only this account.")
    private boolean allowAnyone;

    @Mixin
    private WorkOptions work = new WorkOptions();

    @Override
    public Integer call() throws InterruptedException {
        int threads = work.threads(0);
        Map<String, String> properties = work.properties();
        properties.put("server.address", bind.getHostAddress());
        properties.put("server.port", String.valueOf(port));
        properties.put("dryrack.access.admin-token", adminToken);
        properties.put("dryrack.access.hosts", String.join(",", hosts));
        properties.put("dryrack.access.unprotected", String.valueOf(allowAnyone));
        if (!bind.isLoopbackAddress() && adminToken.isBlank() && !allowAnyone) {
            throw new CommandFailure(AccessControl.UNPROTECTED);
        }
        if (adminToken.isBlank()) {
            // A caller is then known by its connection, which no header may stand in for.
            properties.put("server.forward-headers-strategy", "none");
        }
        database.folder().ifPresent(folder -> properties.put("dryrack.data", folder.toString()));
        Preflight.requireFreePort(bind, port);
        if (threads > 0) {
            Service.warmUp();
        }
        try (var lifetime = new Lifetime()) {
            String url = database.start(lifetime);
            err().println("Starting Dryrack...");
            Service service = lifetime.start(() -> Service.api(url, threads, properties));
            welcome(service.port(), threads, service.bean(AccessControl.class));
            lifetime.awaitSignal();
        }
        return Exit.SUCCESS;
    }

    private void welcome(int actualPort, int threads, AccessControl access) {
        String address = "http://" + host() + ":" + actualPort;
        out().printf("%nDryrack is ready. Ctrl-C stops it.%n%n");
        // A browser sends no fragment to the server, so the token is in no log.
        String signIn = access.mode() == AccessControl.Mode.START_TOKEN ? "#token=" + access.startToken() : "";
        out().printf("  Dashboard  %s/%s%n", address, signIn);
        out().printf("  API        %s/swagger-ui.html%n", address);
        out().printf("  Data       %s%n", database.folder().map(Path::toString).orElse("in the --database"));
        out().printf(
                        "  Worker     %s%n",
                        threads == 0 ? "none; start one with `dryrack worker`" : "threads: " + threads);
        out().printf(
                        "  Access     %s%n",
                        switch (access.mode()) {
                            case TOKENS -> "by token";
                            case OWN_ACCOUNT -> "only this account";
                            case START_TOKEN ->
                                "by the link above, and for commands: export DRYRACK_TOKEN=" + access.startToken();
                            case ANYONE -> "anyone who can reach this address";
                        });
        out().printf("  Try        dryrack submit examples/ring-vs-rabenseifner.json --server %s%n%n", address);
        out().flush();
    }

    private String host() {
        if (bind.isAnyLocalAddress()) {
            return "127.0.0.1";
        }
        return bind instanceof Inet6Address ? "[" + bind.getHostAddress() + "]" : bind.getHostAddress();
    }
}
