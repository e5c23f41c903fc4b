package dev.dryrack.db.embedded;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.springframework.util.FileSystemUtils;

/** Creates, starts and stops the server of a locked data folder, through {@code initdb} and {@code pg_ctl}. */
record Postmaster(Programs programs, DataFolder folder) {
    static final String HOST = "127.0.0.1";
    static final String USER = "postgres";

    /** Makes the cluster under another name first, so that a start that was killed leaves nothing half made. */
    void createClusterIfMissing() throws IOException {
        if (Files.exists(folder.cluster())) {
            return;
        }
        Path partial = Path.of(folder.cluster() + ".partial");
        FileSystemUtils.deleteRecursively(partial);
        folder.makePassword();
        ProcessResult initdb = programs.run(
                "initdb",
                "--pgdata=" + partial,
                "--username=" + USER,
                "--auth=scram-sha-256",
                "--pwfile=" + folder.passwordFile(),
                "--encoding=UTF8",
                "--no-locale");
        if (!initdb.succeeded()) {
            throw new PostgresException("Cannot create a database in " + folder.cluster() + ": " + initdb.complaint());
        }
        Files.move(partial, folder.cluster());
    }

    /** Stops the server that a killed Dryrack left running. Holding the folder's lock proves that it has no owner. */
    void stopOrphan() throws IOException {
        Path pidFile = folder.cluster().resolve("postmaster.pid");
        if (!Files.exists(pidFile)) {
            return;
        }
        Optional<ProcessHandle> process = Files.readAllLines(pidFile).stream()
                .limit(1)
                .filter(line -> line.matches("\\d{1,10}"))
                .findFirst()
                .flatMap(pid -> ProcessHandle.of(Long.parseLong(pid)));
        if (process.isEmpty()) {
            return;
        }
        ProcessHandle.Info info = process.get().info();
        if (info.commandLine().orElse("").contains(" -D " + folder.cluster() + " ")) {
            stop();
        } else if (!info.command().orElse("").contains("/postgres")) {
            // The number now belongs to something else, which PostgreSQL would take for a running server.
            Files.delete(pidFile);
        }
    }

    /** Starts the server on a free loopback port, and gives that port. */
    int start() throws IOException {
        return start(freePort());
    }

    /** It has no Unix socket. */
    int start(int port) throws IOException {
        long logged = Files.exists(folder.log()) ? Files.size(folder.log()) : 0;
        ProcessResult start = programs.run(
                "pg_ctl",
                "start",
                "--wait",
                "--timeout=600", // recovery after a crash can take minutes
                "--pgdata=" + folder.cluster(),
                "--log=" + folder.log(),
                "--options=-p " + port + " -h " + HOST + " -k ''");
        if (!start.succeeded()) {
            // A full disk may leave no room to log the reason.
            String why = EmbeddedPostgres.isDiskFull(folder.cluster())
                    ? "its disk is full"
                    : fatalLineAfter(logged).orElseGet(start::complaint);
            throw new PostgresException("PostgreSQL did not start: " + why + " (see " + folder.log() + ")");
        }
        return port;
    }

    void stop() {
        ProcessResult stop = programs.run("pg_ctl", "stop", "--wait", "--mode=fast", "--pgdata=" + folder.cluster());
        // pg_ctl also fails when the server has already gone, which is what was wanted.
        if (!stop.succeeded()
                && programs.run("pg_ctl", "status", "--pgdata=" + folder.cluster())
                        .succeeded()) {
            throw new PostgresException("PostgreSQL in " + folder.cluster() + " did not stop: " + stop.complaint());
        }
    }

    private Optional<String> fatalLineAfter(long offset) throws IOException {
        if (!Files.exists(folder.log())) {
            return Optional.empty();
        }
        try (InputStream log = Files.newInputStream(folder.log())) {
            log.skipNBytes(offset);
            return new String(log.readAllBytes(), UTF_8)
                    .lines()
                    .filter(line -> line.contains("FATAL:") || line.contains("PANIC:"))
                    .map(line -> line.replaceFirst(".*?(FATAL|PANIC): +", ""))
                    .findFirst();
        }
    }

    private static int freePort() throws IOException {
        try (var socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }
}
