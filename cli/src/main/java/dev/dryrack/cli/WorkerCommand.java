package dev.dryrack.cli;

import dev.dryrack.cli.failure.CommandFailure;
import dev.dryrack.cli.failure.Exit;
import dev.dryrack.cli.service.Lifetime;
import dev.dryrack.cli.service.Preflight;
import dev.dryrack.cli.service.Service;
import dev.dryrack.worker.Membership;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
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

    @Option(
            names = "--idle-seconds",
            paramLabel = "N",
            description = "Leave after this long with nothing to do, as in a batch job.")
    private @Nullable Integer idleSeconds;

    @Option(
            names = "--alive-file",
            paramLabel = "FILE",
            description = "Write this file each second while the worker is sound, for a liveness probe.")
    private @Nullable Path aliveFile;

    @Mixin
    private WorkOptions work = new WorkOptions();

    @Override
    public Integer call() throws InterruptedException {
        int threads = work.threads(1);
        if (idleSeconds != null && idleSeconds < 1) {
            throw new CommandFailure("--idle-seconds must be 1 or more, not " + idleSeconds);
        }
        Preflight.requireDatabase(database);
        Service.warmUp();
        try (var lifetime = new Lifetime()) {
            Service service = lifetime.start(() -> Service.worker(database, threads, work.properties()));
            Membership membership = service.bean(Membership.class);
            BooleanSupplier live = service.liveness();
            out().println("The worker is ready (threads: " + threads + "). Ctrl-C stops it.");
            out().flush();
            while (!lifetime.awaitSignal(Duration.ofSeconds(1))) {
                if (live.getAsBoolean()) {
                    showAlive();
                }
                if (idleSeconds != null && membership.idleTime().toSeconds() >= idleSeconds) {
                    out().println("There has been nothing to do for " + idleSeconds + " s, so the worker leaves.");
                    break;
                }
            }
        }
        return Exit.SUCCESS;
    }

    private void showAlive() {
        try {
            if (aliveFile != null) {
                Files.writeString(aliveFile, Instant.now() + "\n");
            }
        } catch (IOException e) {
            throw new CommandFailure("Cannot write --alive-file " + aliveFile + ": " + e, e);
        }
    }
}
