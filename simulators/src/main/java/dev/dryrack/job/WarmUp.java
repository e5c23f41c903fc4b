package dev.dryrack.job;

import dev.dryrack.cluster.collective.Algorithms;
import dev.dryrack.kind.Context;
import dev.dryrack.kind.InputFiles;
import dev.dryrack.schema.Json;
import java.util.List;
import java.util.Random;
import tools.jackson.databind.node.ObjectNode;

/**
 * A second or so of small jobs, drawn at random from all algorithms and networks, whose results are thrown away.
 *
 * <p>Java compiles the engine for the branches that it has seen, and starts again when a job takes another. A
 * long-lived worker runs this once, so that its first jobs are not several times slower than its later ones.
 */
public final class WarmUp {
    private static final int DRAWS = 300;

    private final Random random = new Random(1);

    private WarmUp() {}

    public static void run() {
        WarmUp warmUp = new WarmUp();
        for (int draw = 0; draw < DRAWS; draw++) {
            JobPlan plan = JobPlan.of(warmUp.request());
            plan.assess(WorkLimits.DEFAULT, InputFiles.NONE);
            plan.simulated().run(0, Context.PLAIN);
        }
    }

    /** The nodes fill a box, which is also the torus, so that some counts are powers of two and some symmetric. */
    private ObjectNode request() {
        List<Integer> sides = List.of(between(2, 4), between(2, 4), between(1, 4));
        Algorithms.Algorithm algorithm = Algorithms.ALL.get(random.nextInt(Algorithms.ALL.size()));
        ObjectNode request = Json.object()
                .put("kind", "mpi-collective")
                .put("machine", oneIn(2) ? "ideal-cluster" : "generic-cluster");
        request.putObject("spec")
                .put("operation", algorithm.operation().toString())
                .put("algorithm", algorithm.name())
                .put("nodes", sides.get(0) * sides.get(1) * sides.get(2))
                .put("ranksPerNode", oneIn(6) ? 2 : 1)
                .put("bytes", 1 << random.nextInt(20))
                .put("fidelity", oneIn(5) ? "rounds" : "flow");
        ObjectNode network = request.putObject("overrides").putObject("network");
        network.set("topology", topology(sides));
        network.putObject("link").put("latency", random.nextInt(3) + " us");
        return request;
    }

    private ObjectNode topology(List<Integer> sides) {
        ObjectNode topology = Json.object();
        return switch (random.nextInt(4)) {
            case 0 -> topology.put("type", "switch");
            case 1 ->
                topology.put("type", "fat-tree")
                        .put("nodesPerLeaf", between(2, 6))
                        .put("spines", between(1, 4));
            case 2 -> topology.put("type", "torus").set("dimensions", Json.tree(sides));
            default ->
                topology.put("type", "dragonfly")
                        .put("nodesPerRouter", between(1, 3))
                        .put("routersPerGroup", between(2, 4));
        };
    }

    private int between(int least, int most) {
        return random.nextInt(least, most + 1);
    }

    private boolean oneIn(int times) {
        return random.nextInt(times) == 0;
    }
}
