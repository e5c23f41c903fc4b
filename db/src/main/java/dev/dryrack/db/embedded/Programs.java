package dev.dryrack.db.embedded;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One installation of PostgreSQL's server programs. */
record Programs(Path bin, int major) {
    private static final Pattern VERSION = Pattern.compile("\\(PostgreSQL\\) (\\d+)");

    /** The installation in a folder, unless it holds no working server (client packages have such folders too). */
    static Optional<Programs> in(Path bin) {
        if (!Files.isExecutable(bin.resolve("initdb")) || !Files.isExecutable(bin.resolve("pg_ctl"))) {
            return Optional.empty();
        }
        Matcher version =
                VERSION.matcher(ProcessResult.of(List.of(bin.resolve("postgres").toString(), "--version"))
                        .output());
        return version.find()
                ? Optional.of(new Programs(bin.toAbsolutePath(), Integer.parseInt(version.group(1))))
                : Optional.empty();
    }

    /** Fails, and says what to do, if the server cannot be run by this user. */
    static void requireUsableAccount() {
        if (!isRoot()) {
            return;
        }
        ProcessResult trial = ProcessResult.of(List.of("unshare", "-U", "id", "-un"));
        if (!trial.succeeded()) {
            throw new PostgresException("PostgreSQL does not run as root, and `unshare -U` cannot stand in here ("
                    + trial.complaint() + "): run as an ordinary user, or give --database");
        }
    }

    ProcessResult run(String program, String... arguments) {
        // In a user namespace of its own, root is nobody to PostgreSQL, yet still owns root's files.
        var command = new ArrayList<String>(isRoot() ? List.of("unshare", "-U") : List.of());
        command.add(bin.resolve(program).toString());
        command.addAll(List.of(arguments));
        return ProcessResult.of(command);
    }

    private static boolean isRoot() {
        return "root".equals(System.getProperty("user.name"));
    }
}
