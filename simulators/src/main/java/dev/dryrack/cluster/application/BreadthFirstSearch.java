package dev.dryrack.cluster.application;

import dev.dryrack.cluster.collective.Operation;
import dev.dryrack.kind.Metric;
import java.util.ArrayList;
import java.util.List;

/**
 * A search of a random graph whose vertices are dealt out evenly. At each level a node follows the edges of its part
 * of the frontier, and sends each to the owner of its far end. Then all agree on whether anything is left.
 */
record BreadthFirstSearch(long vertices, int nodes) implements Skeleton {
    static final Metric RATE =
            new Metric("edgeRate", "MTEPS", Metric.Better.HIGHER, "Millions of edges traversed a second.");

    /** Graph500's 16 edges a vertex, each followed from both ends. */
    private static final double DEGREE = 32;

    /** A vertex and its parent. */
    private static final double EDGE_BYTES = 8;

    /** Each edge touches a line of the graph and a line of the visited marks, both at random. */
    private static final double BYTES_PER_VISIT = 256;

    @Override
    public List<Stage> stages() {
        List<Stage> stages = new ArrayList<>();
        double unvisited = (double) vertices - 1;
        double frontier = 1;
        for (int level = 0; frontier >= 1; level++) {
            double edges = frontier * DEGREE / nodes;
            Traffic toOwners = new Collective(Operation.ALLTOALL, Math.ceil(edges / nodes) * EDGE_BYTES);
            stages.add(new Stage("level " + level, new Roofline(edges * BYTES_PER_VISIT, edges), toOwners));
            // A vertex is missed if none of the frontier's edges falls on it.
            frontier = unvisited * -Math.expm1(-frontier * DEGREE / (double) vertices);
            unvisited -= frontier;
            Roofline queue = new Roofline(frontier / nodes * EDGE_BYTES, 0);
            stages.add(new Stage("end of level " + level, queue, new Collective(Operation.ALLREDUCE, 8)));
        }
        return stages;
    }

    @Override
    public double inputBytes() {
        return (double) vertices * DEGREE * EDGE_BYTES / 2 / nodes;
    }

    @Override
    public Metric rate() {
        return RATE;
    }

    @Override
    public double perMicrosecond() {
        return (double) vertices * DEGREE / 2;
    }
}
