package dev.dryrack.cli;

import dev.dryrack.api.access.AccessControl;
import dev.dryrack.cli.failure.CommandFailure;
import dev.dryrack.cli.failure.Exit;
import dev.dryrack.cli.service.Lifetime;
import dev.dryrack.cli.service.Preflight;
import dev.dryrack.cli.service.Service;
import dev.dryrack.db.embedded.EmbeddedPostgres;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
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

    @Option(
            names = "--data",
            paramLabel = "DIR",
            description = "Where the embedded PostgreSQL keeps its data. Default: ~/.dryrack.")
    private Path data = Path.of(System.getProperty("user.home"), ".dryrack");

    @Option(
            names = "--postgres-home",
            paramLabel = "DIR",
            description = "The PostgreSQL installation to run. Default: the machine's own, or else a bundled one.")
    private @Nullable Path postgresHome;

    @Option(
            names = "--database",
            paramLabel = "JDBC_URL",
            description = "Use this PostgreSQL, and not an embedded one.")
    private @Nullable String database;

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

    @Option(names = "--allow-anyone", description = "Listen beyond loopback with no access control.")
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
        Preflight.requireFreePort(bind, port);
        if (threads > 0) {
            Service.warmUp();
        }
        try (var lifetime = new Lifetime()) {
            String url = database != null
                    ? database
                    : lifetime.start(() -> EmbeddedPostgres.start(data, postgresHome))
                            .jdbcUrl();
            Preflight.requireDatabase(url);
            err().println("Starting Dryrack...");
            Service service = lifetime.start(() -> Service.api(url, threads, properties));
            welcome(service.port(), threads, service.bean(AccessControl.class).isOn());
            lifetime.awaitSignal();
        }
        return Exit.SUCCESS;
    }

    private void welcome(int actualPort, int threads, boolean tokens) {
        String address = "http://" + host() + ":" + actualPort;
        out().printf("%nDryrack is ready. Ctrl-C stops it.%n%n");
        out().printf("  Dashboard  %s/%n", address);
        out().printf("  API        %s/swagger-ui.html%n", address);
        out().printf("  Data       %s%n", database == null ? data.toAbsolutePath() : "in the --database");
        out().printf(
                        "  Worker     %s%n",
                        threads == 0 ? "none; start one with `dryrack worker`" : "threads: " + threads);
        out().printf("  Access     %s%n", tokens ? "by token" : "anyone who can reach this address");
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
