package dev.dryrack.cli;

import dev.dryrack.cli.failure.Exit;
import dev.dryrack.cli.service.Lifetime;
import dev.dryrack.cli.service.Preflight;
import dev.dryrack.cli.service.Service;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "worker",
        description = "Run a further worker, on any host that reaches the database.",
        footer = EnvironmentDefaults.HELP)
final class WorkerCommand extends Subcommand {
    @Option(
            names = "--database",
            paramLabel = "JDBC_URL",
            required = true,
            description = "The PostgreSQL that `serve` uses.")
    private String database = "";

    @Mixin
    private WorkOptions work = new WorkOptions();

    @Override
    public Integer call() throws InterruptedException {
        int threads = work.threads(1);
        Preflight.requireDatabase(database);
        Service.warmUp();
        try (var lifetime = new Lifetime()) {
            lifetime.start(() -> Service.worker(database, threads, work.properties()));
            out().println("The worker is ready (threads: " + threads + "). Ctrl-C stops it.");
            out().flush();
            lifetime.awaitSignal();
        }
        return Exit.SUCCESS;
    }
}
