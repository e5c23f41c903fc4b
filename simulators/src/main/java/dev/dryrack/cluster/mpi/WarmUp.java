package dev.dryrack.cluster.mpi;

import dev.dryrack.cluster.collective.Algorithms;
import dev.dryrack.cluster.hardware.Cluster;
import dev.dryrack.kind.Context;
import dev.dryrack.machine.Catalogue;
import dev.dryrack.schema.Binder;
import dev.dryrack.schema.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import tools.jackson.databind.node.ObjectNode;

/**
 * A second or so of small collectives, drawn at random from all algorithms and topologies, whose results are thrown away.
 *
 * <p>Java compiles the engine for the branches that it has seen, and starts again when a job takes another. A
 * long-lived worker runs this once, so that its first jobs are not several times slower than its later ones.
 */
public final class WarmUp {
    private static final int DRAWS = 600;
    private static final int MOST_RANKS = 64;

    private static final List<String> MACHINES = List.of("ideal-cluster", "generic-cluster");
    private static final List<String> TOPOLOGIES = List.of("""
            {"type": "switch"}""", """
            {"type": "fat-tree", "nodesPerLeaf": 4, "spines": 2}""", """
            {"type": "torus", "dimensions": [4, 4, 4]}""", """
            {"type": "dragonfly", "nodesPerRouter": 2, "routersPerGroup": 3}""");

    private WarmUp() {}

    public static void run() {
        Catalogue catalogue = new Catalogue(List.of(Cluster.TYPE));
        List<Cluster> clusters = new ArrayList<>();
        for (String machine : MACHINES) {
            for (String topology : TOPOLOGIES) {
                ObjectNode overrides = Json.object();
                overrides.putObject("network").set("topology", Json.parse(topology));
                clusters.add(
                        catalogue.find(machine).orElseThrow().with(overrides).as(Cluster.TYPE, ""));
            }
        }
        Random random = new Random(1);
        for (int draw = 0; draw < DRAWS; draw++) {
            Algorithms.Algorithm algorithm = Algorithms.ALL.get(random.nextInt(Algorithms.ALL.size()));
            int ranksPerNode = random.nextInt(4) == 0 ? 4 : 1;
            ObjectNode spec = Json.object()
                    .put("operation", algorithm.operation().toString())
                    .put("algorithm", algorithm.name())
                    .put("nodes", MOST_RANKS / ranksPerNode - random.nextInt(3))
                    .put("ranksPerNode", ranksPerNode)
                    .put("bytes", 1 << random.nextInt(20))
                    .put("fidelity", random.nextInt(4) == 0 ? "rounds" : "flow");
            Cluster cluster = clusters.get(random.nextInt(clusters.size()));
            new MpiCollective().simulate(cluster, Binder.read(CollectiveSpec.class, spec, ""), Context.PLAIN);
        }
    }
}
