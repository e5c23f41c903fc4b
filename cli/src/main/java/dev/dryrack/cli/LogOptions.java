package dev.dryrack.cli;

import dev.dryrack.analysis.logs.Hints;
import dev.dryrack.cli.client.ApiPath;
import dev.dryrack.cli.failure.CommandFailure;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** A log, and what the user says of it. */
final class LogOptions {
    /** A folder of logs may also hold the core dump of a crash. */
    private static final int MAX_BYTES = 256 << 20;

    @Parameters(index = "0", paramLabel = "LOG", description = "A tool's output, unedited, or - for standard input.")
    private Path file = Path.of("-");

    @Option(
            names = "--nodes",
            paramLabel = "N",
            description = "How many nodes the collectives ran on, if the log does not say.")
    private @Nullable Integer nodes;

    @Option(
            names = "--ranks-per-node",
            paramLabel = "N",
            description = "How many ranks each node had, if the log does not say.")
    private @Nullable Integer ranksPerNode;

    @Option(
            names = "--operation",
            paramLabel = "NAME",
            description = "The collective, for a table that does not name it.")
    private @Nullable String operation;

    @Option(
            names = "--algorithm",
            paramLabel = "NAME",
            description = "The algorithm that the run forced, if the log does not say.")
    private @Nullable String algorithm;

    Path file() {
        return file;
    }

    byte[] bytes() {
        return bytes(file);
    }

    static byte[] bytes(Path file) {
        try (InputStream in = file.toString().equals("-") ? System.in : Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes(MAX_BYTES + 1);
            if (bytes.length > MAX_BYTES) {
                throw new CommandFailure(file + " is larger than the " + (MAX_BYTES >> 20) + " MiB that a log may be");
            }
            return bytes;
        } catch (NoSuchFileException e) {
            throw new CommandFailure("There is no file " + file, e);
        } catch (IOException e) {
            throw new CommandFailure("Cannot read " + file + ": " + e.getMessage(), e);
        }
    }

    Hints hints() {
        return new Hints(nodes, ranksPerNode, operation, algorithm);
    }

    /** The route that imports it. */
    ApiPath route() {
        return ApiPath.of("imports")
                .with("nodes", nodes)
                .with("ranksPerNode", ranksPerNode)
                .with("operation", operation)
                .with("algorithm", algorithm);
    }
}
