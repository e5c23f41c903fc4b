package dev.dryrack.cluster.mpi;

import dev.dryrack.cluster.collective.Operation;
import dev.dryrack.cluster.hardware.Cluster;
import dev.dryrack.kind.Context;
import dev.dryrack.machine.Catalogue;
import dev.dryrack.schema.Binder;
import dev.dryrack.schema.Json;
import java.util.List;
import tools.jackson.databind.node.ObjectNode;

/**
 * A second or so of varied collectives, whose results are thrown away.
 *
 * <p>Java compiles the engine for the branches that it has seen, and starts again when a job takes another. A
 * long-lived worker runs this once, so that its first jobs are not several times slower than its later ones.
 */
public final class WarmUp {
    private static final int PASSES = 4;

    private static final List<String> NETWORKS = List.of("""
            {"topology": {"type": "switch"}}""", """
            {"topology": {"type": "fat-tree", "nodesPerLeaf": 16, "spines": 4}}""", """
            {"topology": {"type": "fat-tree", "nodesPerLeaf": 12, "spines": 5}, "link": {"latency": "0 us"}}""", """
            {"topology": {"type": "torus", "dimensions": [6, 5, 9]}, "link": {"latency": "0 us"}}""");

    private final Catalogue catalogue = new Catalogue(List.of(Cluster.TYPE));

    private WarmUp() {}

    public static void run() {
        WarmUp warmUp = new WarmUp();
        for (int pass = 0; pass < PASSES; pass++) {
            for (String network : NETWORKS) {
                Cluster ideal = warmUp.cluster("ideal-cluster", network);
                simulate(ideal, Operation.ALLREDUCE, "rabenseifner", 256, 1);
                simulate(ideal, Operation.ALLREDUCE, "ring", 64, 1);
                simulate(ideal, Operation.ALLTOALL, "pairwise", 128 - pass % 2, 1);
                simulate(ideal, Operation.BCAST, "binomial", 200, 1);
                simulate(warmUp.cluster("generic-cluster", network), Operation.ALLREDUCE, "rabenseifner", 12, 4);
            }
        }
    }

    private Cluster cluster(String name, String network) {
        ObjectNode overrides = Json.object().set("network", Json.parse(network));
        return catalogue.find(name).orElseThrow().with(overrides).as(Cluster.TYPE, "");
    }

    private static void simulate(Cluster cluster, Operation operation, String algorithm, int nodes, int ranksPerNode) {
        ObjectNode spec = Json.object()
                .put("operation", operation.toString())
                .put("algorithm", algorithm)
                .put("nodes", nodes)
                .put("ranksPerNode", ranksPerNode)
                .put("bytes", 1 << 16)
                .put("fidelity", "flow");
        new MpiCollective().simulate(cluster, Binder.read(CollectiveSpec.class, spec, ""), Context.PLAIN);
    }
}
