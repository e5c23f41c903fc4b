package dev.dryrack.cluster.offload;

import dev.dryrack.cluster.fidelity.Breakdown;
import dev.dryrack.cluster.fidelity.Cause;
import dev.dryrack.cluster.fidelity.Timing;
import dev.dryrack.cluster.hardware.OffloadUnit;
import dev.dryrack.engine.ChromeTrace;
import dev.dryrack.engine.Route;
import dev.dryrack.network.Network;
import dev.dryrack.network.Wiring;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Times a reduction in a tree of pipelined cores.
 *
 * <p>The vector is cut into chunks, which follow each other up the tree. So it takes what the first
 * chunk needs for the whole way, and then one period of the slowest stage for each further chunk. The stages are a
 * node's copy to its core, the busiest core, the busiest link, and the wait for room in the next core's buffer.
 */
public final class OffloadedReduction {
    /**
     * @param toAll whether the result goes back down the tree, as for an allreduce or a barrier
     */
    public record Job(int nodes, double bytes, boolean toAll, int repetitions) {}

    private static final int TRACED_VERTICES = 256;

    private final OffloadUnit unit;
    private final Job job;
    private final CoreTree tree;
    private final @Nullable ChromeTrace trace;
    private final Route route = new Route();

    private final double chunks;
    private final double handOver;
    private final double hopLatency;
    private final double pipelineDelay;
    // One chunk's time to be copied by a node, to cross a link, and to enter a core.
    private final double copyTime;
    private final double wireTime;
    private final double inputTime;

    private final int[] chunksOnLink;
    private double longestLoop;

    private OffloadedReduction(OffloadUnit unit, Network network, Wiring wiring, Job job, @Nullable ChromeTrace trace) {
        this.unit = unit;
        this.job = job;
        this.trace = trace;
        tree = new CoreTree(unit.tree(), job.nodes(), wiring);
        chunks = Math.max(1, Math.ceil(job.bytes() / unit.chunkBytes()));
        double chunkBytes = job.bytes() / chunks;
        handOver = unit.handOver().microseconds();
        hopLatency = network.link().latency().microseconds();
        pipelineDelay = unit.pipelineStages() / unit.clock().megahertz();
        copyTime = chunkBytes / unit.hostBandwidth().bytesPerMicrosecond();
        wireTime = (chunkBytes + (double) network.headerBytes().bytes())
                / network.link().bandwidth().bytesPerMicrosecond();
        inputTime = Math.max(1, Math.ceil(chunkBytes / (double) unit.width().bytes()))
                / unit.clock().megahertz();
        chunksOnLink = new int[tree.links()];
    }

    /** @param trace is given the first chunk's way up the tree */
    public static Timing time(OffloadUnit unit, Network network, Wiring wiring, Job job, @Nullable ChromeTrace trace) {
        return new OffloadedReduction(unit, network, wiring, job, trace).time();
    }

    private Timing time() {
        Breakdown first = climb();
        double atRoot = first.total();
        double[] descents = descents();
        int farthest = tree.firstNode();
        for (int vertex = farthest; job.toAll() && vertex < tree.vertices(); vertex++) {
            farthest = descents[vertex] > descents[farthest] ? vertex : farthest;
        }
        for (int vertex = farthest; vertex > 0; vertex = tree.parent(vertex)) {
            first.add(descent(vertex), 1);
        }
        first.add(Cause.HOST_COPY, copyTime).add(Cause.HAND_OVER, handOver);

        int busiest = busiestLink();
        Breakdown period = period(chunksOnLink[busiest]);
        Breakdown one = new Breakdown().add(first, 1).add(period, chunks - 1);
        // An allreduce blocks until its result is back. In a reduce only the root waits, so the next can follow at
        // once.
        Breakdown between =
                job.toAll() ? one : new Breakdown().add(period, chunks).orLonger(rootsOwnTime(period));
        Breakdown path = new Breakdown().add(one, 1).add(between, job.repetitions() - 1);

        double meanLead = job.toAll()
                ? descents[farthest]
                        - Arrays.stream(descents, tree.firstNode(), tree.vertices())
                                        .sum()
                                / job.nodes()
                : (first.total() - handOver - copyTime) * (job.nodes() - 1) / job.nodes();
        if (trace != null) {
            trace.span("result", "result", "first chunk to the nodes", atRoot, first.total());
            trace.span("result", "result", "further chunks", first.total(), path.total());
        }
        double busy = chunksOnLink[busiest] * wireTime * chunks * job.repetitions();
        return new Timing(
                path,
                path.total() - meanLead,
                busy > 0 ? new Timing.BusiestLink(tree.describeLink(busiest), busy) : null,
                List.of());
    }

    /** The first chunk's slowest way to the root's output. */
    private Breakdown climb() {
        int vertices = tree.vertices();
        double handedOver = handOver + copyTime;
        double[] ready = new double[vertices];
        double[] firstBit = new double[vertices];
        int[] slowestChild = new int[vertices];
        Arrays.fill(ready, handedOver);
        Arrays.fill(firstBit, Double.POSITIVE_INFINITY);
        for (int vertex = vertices - 1; vertex >= 0; vertex--) {
            if (slowestChild[vertex] > 0) { // children that start together queue on the links that they share
                ready[vertex] = Math.max(ready[vertex], firstBit[vertex] + tree.childrenPerLink(vertex) * wireTime);
            }
            double out = ready[vertex] + coreTime(vertex);
            if (trace != null && vertex < TRACED_VERTICES) {
                trace.span("first chunk", tree.describe(vertex), "wait for inputs", 0, ready[vertex]);
                trace.span("first chunk", tree.describe(vertex), "combine", ready[vertex], out);
            }
            if (vertex > 0) {
                int parent = tree.parent(vertex);
                double latency = load(vertex, true) * hopLatency;
                longestLoop = Math.max(longestLoop, 2 * latency + wireTime + coreTime(parent));
                firstBit[parent] = Math.min(firstBit[parent], out + latency);
                if (out + latency + wireTime >= ready[parent]) {
                    ready[parent] = out + latency + wireTime;
                    slowestChild[parent] = vertex;
                }
            }
        }
        Breakdown path = new Breakdown().add(Cause.HAND_OVER, handOver).add(Cause.HOST_COPY, copyTime);
        path.add(Cause.CORE, coreTime(0));
        for (int vertex = slowestChild[0]; vertex > 0; vertex = slowestChild[vertex]) {
            path.add(Cause.CORE, coreTime(vertex))
                    .add(Cause.LATENCY, tree.route(vertex, true, route).hops() * hopLatency)
                    .add(Cause.BANDWIDTH, wireTime);
        }
        double queued = ready[0] + coreTime(0) - path.total();
        return path.add(Cause.CONTENTION, queued > 1e-9 * path.total() ? queued : 0);
    }

    /** How long a chunk of the result needs from the root to each vertex that is to have it. */
    private double[] descents() {
        double[] descents = new double[tree.vertices()];
        if (job.toAll()) {
            for (int vertex = 1; vertex < descents.length; vertex++) {
                load(vertex, false);
                descents[vertex] =
                        descents[tree.parent(vertex)] + descent(vertex).total();
            }
        }
        return descents;
    }

    private Breakdown descent(int vertex) {
        int copies = job.toAll() ? tree.childrenPerLink(tree.parent(vertex)) : 1;
        return new Breakdown()
                .add(Cause.LATENCY, tree.route(vertex, false, route).hops() * hopLatency)
                .add(Cause.BANDWIDTH, wireTime)
                .add(Cause.CONTENTION, (copies - 1) * wireTime);
    }

    /** Puts one chunk on the route between a vertex and its parent, and gives that route's length. */
    private int load(int vertex, boolean upwards) {
        tree.route(vertex, upwards, route);
        for (int hop = 0; hop < route.hops(); hop++) {
            chunksOnLink[route.link(hop)]++;
        }
        return route.hops();
    }

    private int busiestLink() {
        int busiest = 0;
        for (int link = 1; link < chunksOnLink.length; link++) {
            busiest = chunksOnLink[link] > chunksOnLink[busiest] ? link : busiest;
        }
        return busiest;
    }

    private Breakdown period(int chunksOnBusiestLink) {
        int mostInputs = 0;
        for (int vertex = 0; vertex < tree.vertices(); vertex++) {
            mostInputs = Math.max(mostInputs, tree.inputs(vertex));
        }
        // A sender may have as many chunks out as fit the buffer, and sends another when it hears that one has left.
        double slotBytes = Math.max(job.bytes() / chunks, (double) unit.width().bytes());
        double slots = Math.max(1, Math.floor((double) unit.buffer().bytes() / slotBytes));
        return new Breakdown()
                .add(Cause.HOST_COPY, copyTime)
                .orLonger(new Breakdown().add(Cause.CORE, mostInputs > 1 ? mostInputs * inputTime : 0))
                .orLonger(new Breakdown()
                        .add(Cause.BANDWIDTH, Math.min(1, chunksOnBusiestLink) * wireTime)
                        .add(Cause.CONTENTION, Math.max(0, chunksOnBusiestLink - 1) * wireTime))
                .orLonger(new Breakdown().add(Cause.BUFFER, longestLoop / slots));
    }

    /** What node 0 needs for a reduce when the others' data are already waiting. */
    private Breakdown rootsOwnTime(Breakdown period) {
        Breakdown time = new Breakdown()
                .add(Cause.HAND_OVER, 2 * handOver)
                .add(Cause.HOST_COPY, 2 * copyTime)
                .add(Cause.CORE, coreTime(0))
                .add(period, chunks - 1);
        for (int vertex = tree.firstNode(); vertex > 0; vertex = tree.parent(vertex)) {
            time.add(descent(vertex), 2).add(Cause.CORE, coreTime(vertex));
        }
        return time;
    }

    /** A vertex with one input passes it on untouched. */
    private double coreTime(int vertex) {
        return tree.inputs(vertex) > 1 ? tree.inputs(vertex) * inputTime + pipelineDelay : 0;
    }
}
