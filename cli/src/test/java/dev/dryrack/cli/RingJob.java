package dev.dryrack.cli;

import dev.dryrack.schema.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * A ring allreduce of 25,000 bytes on two nodes. Each of its two steps crosses two links of 0.5 us, and moves 12,500
 * bytes: 1 us at 100 Gb/s. So it takes 4 us.
 */
final class RingJob {
    private static final String REQUEST = """
            {"kind": "mpi-collective", "machine": "ideal-cluster",
             "spec": {"operation": "allreduce", "algorithm": "ring", "nodes": 2, "bytes": 25000, "fidelity": "flow"}}
            """;

    private RingJob() {}

    /** Writes the job, with a merge patch applied. */
    static Path write(Path folder, String patch) throws IOException {
        return Files.writeString(
                folder.resolve("job.json"),
                Json.merge(Json.parse(REQUEST), Json.parse(patch)).toString());
    }

    /** Writes a machine on which the job takes 6 us: at half the rate, each step's bytes take 2 us. */
    static void writeSlowMachine(Path file, String name) throws IOException {
        Files.createDirectories(file.getParent());
        Files.writeString(file, """
                {"name": "%s", "base": "ideal-cluster", "overrides": {"network": {"link": {"bandwidth": "50 Gb/s"}}}}
                """.formatted(name));
    }
}
