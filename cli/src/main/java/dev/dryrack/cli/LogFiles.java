package dev.dryrack.cli;

import dev.dryrack.analysis.logs.Hints;
import dev.dryrack.analysis.logs.LogImport;
import dev.dryrack.cli.failure.CommandFailure;
import dev.dryrack.kind.Measurements;
import dev.dryrack.registry.Kinds;
import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.text.Text;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The logs that a check is given. One that cannot be read is kept as such, so that it is reported with the rest. */
final class LogFiles {
    private final Hints hints;
    private final Kinds kinds;
    private final PrintWriter err;
    private final List<Measurements> tables = new ArrayList<>();

    LogFiles(Hints hints, Kinds kinds, PrintWriter err) {
        this.hints = hints;
        this.kinds = kinds;
        this.err = err;
    }

    /** Each table is known by its file and line. */
    List<Measurements> tables() {
        return tables;
    }

    /** Reads a file, or all the files in and below a folder but the hidden ones. */
    void read(Path path) {
        if (!Files.isDirectory(path)) {
            readLog(path);
            return;
        }
        int before = tables.size();
        try (Stream<Path> entries = Files.list(path)) {
            entries.filter(entry -> !entry.getFileName().toString().startsWith("."))
                    .sorted()
                    .forEach(this::readEntry);
        } catch (IOException | UncheckedIOException e) {
            unreadable(path.toString(), "the folder cannot be listed");
        }
        if (tables.size() == before) {
            unreadable(path.toString(), "the folder has no files");
        }
    }

    /** A link may lead back up, and a pipe may never end. */
    private void readEntry(Path entry) {
        if (Files.isRegularFile(entry) || Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS)) {
            read(entry);
        } else {
            unreadable(
                    entry.toString(),
                    "it is neither a file nor a folder; if it is a link to a folder, name it by itself");
        }
    }

    private void readLog(Path file) {
        try {
            LogImport log = LogImport.read(Text.decode(LogOptions.bytes(file)), hints, kinds);
            log.warnings().forEach(warning -> err.println("Warning: " + file + ": " + warning));
            log.jobs()
                    .forEach(job -> tables.add(
                            job.measurements(file + ":" + job.provenance().get("line"))));
            if (!log.unread().isEmpty()) {
                unreadable(file.toString(), String.join("; ", log.unread()));
            }
        } catch (InvalidInputException | CommandFailure e) {
            unreadable(file.toString(), String.valueOf(e.getMessage()));
        }
    }

    private void unreadable(String name, String why) {
        err.println("dryrack: " + name + ": " + why);
        tables.add(Measurements.ofUnreadable(name, why));
    }
}
