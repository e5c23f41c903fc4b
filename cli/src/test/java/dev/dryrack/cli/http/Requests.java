package dev.dryrack.cli.http;

import dev.dryrack.schema.Json;
import tools.jackson.databind.node.ObjectNode;

/** Requests for tests over HTTP. */
public final class Requests {
    private Requests() {}

    /** A ring allreduce of 8,192 bytes on 8 nodes, with a merge patch. */
    public static ObjectNode ring(String patch) {
        return (ObjectNode) Json.merge(Json.parse("""
                {"kind": "mpi-collective", "machine": "ideal-cluster",
                 "spec": {"operation": "allreduce", "algorithm": "ring", "nodes": 8, "bytes": 8192, "fidelity": "flow"}}"""), Json.parse(patch));
    }

    public static ObjectNode ring() {
        return ring("{}");
    }

    /** Point i has (i + 1) * 64 * nodes bytes. */
    public static ObjectNode ringSweep(int nodes, int points) {
        return ring("""
                {"spec": {"nodes": %d}, "sweep": {"spec.bytes": {"from": %d, "to": %d, "step": %d}}}""".formatted(nodes, 64 * nodes, 64 * nodes * points, 64 * nodes));
    }

    /** In microseconds: each of 2(n - 1) steps crosses two links of 0.5 us, at 12,500 bytes a microsecond. */
    public static double ringTime(int nodes, double bytes) {
        return 2 * (nodes - 1) * (1 + bytes / nodes / 12_500);
    }
}
