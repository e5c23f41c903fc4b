package dev.dryrack.cluster.offload;

import static java.util.Objects.requireNonNull;

import dev.dryrack.cluster.fabric.Breakdown;
import dev.dryrack.cluster.fabric.Cause;
import dev.dryrack.cluster.fabric.Fabric;
import dev.dryrack.cluster.fabric.Link;
import dev.dryrack.cluster.fabric.Loads;
import dev.dryrack.cluster.fabric.Timing;
import dev.dryrack.cluster.hardware.OffloadUnit;
import dev.dryrack.engine.ChromeTrace;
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
    public record Job(double bytes, boolean toAll, int repetitions) {}

    /**
     * An allreduce as a library sees it.
     *
     * @param latency of a few bytes, in microseconds
     * @param limit the rate that the cores and their buffers allow a long vector
     */
    public record Pace(double latency, Link limit) {}

    private static final double LONG_VECTOR_BYTES = 1L << 40;
    private static final int TRACED_VERTICES = 256;

    private final OffloadUnit unit;
    private final Job job;
    private final CoreTree tree;
    private final @Nullable ChromeTrace trace;

    private final double chunks;
    private final double handOver;
    private final double hopLatency;
    private final double pipelineDelay;
    // One chunk's time to be copied by a node, to cross a link, and to enter a core.
    private final double copyTime;
    private final double wireTime;
    private final double inputTime;

    private final double wireBytes;
    private double longestLoop;

    private OffloadedReduction(
            OffloadUnit unit, CoreTree tree, Job job, double chunkSize, @Nullable ChromeTrace trace) {
        this.unit = unit;
        this.tree = tree;
        this.job = job;
        this.trace = trace;
        Fabric fabric = tree.fabric();
        chunks = Math.max(1, Math.ceil(job.bytes() / chunkSize));
        double chunkBytes = job.bytes() / chunks;
        handOver = unit.handOver().microseconds();
        hopLatency = fabric.hopLatency();
        pipelineDelay = unit.pipelineStages() / unit.clock().megahertz();
        copyTime = chunkBytes / unit.hostBandwidth().bytesPerMicrosecond();
        wireBytes =
                chunkBytes + (double) fabric.cluster().network().headerBytes().bytes();
        wireTime = wireBytes / fabric.linkRate();
        inputTime = Math.max(1, Math.ceil(chunkBytes / (double) unit.width().bytes()))
                / unit.clock().megahertz();
    }

    /** @param trace is given the first chunk's way up the tree */
    public static Timing time(OffloadUnit unit, CoreTree tree, Job job, @Nullable ChromeTrace trace) {
        Timing quickest = null;
        double quickestSize = 0;
        for (double size : unit.chunkSizes()) {
            if (quickest == null || size < job.bytes()) {
                Timing timing = new OffloadedReduction(unit, tree, job, size, null).time();
                if (quickest == null || timing.time() < quickest.time()) {
                    quickest = timing;
                    quickestSize = size;
                }
            }
        }
        return trace == null
                ? requireNonNull(quickest)
                : new OffloadedReduction(unit, tree, job, quickestSize, trace).time();
    }

    public static Pace pace(OffloadUnit unit, CoreTree tree) {
        Timing stream = time(unit, tree, new Job(LONG_VECTOR_BYTES, true, 1), null);
        Cause cause = stream.path().largest();
        return new Pace(
                time(unit, tree, new Job(8, true, 1), null).time(),
                new Link(
                        "reducing in the switches, held by " + cause.label(),
                        LONG_VECTOR_BYTES / stream.time(),
                        cause.pointer()));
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

        Loads loads = tree.loads(job.toAll());
        Breakdown period = period(loads.busyTime() * tree.fabric().linkRate());
        Breakdown one = new Breakdown().add(first, 1).add(period, chunks - 1);
        // An allreduce blocks until its result is back. In a reduce only the root waits, so the next follows at once.
        Breakdown between =
                job.toAll() ? one : new Breakdown().add(period, chunks).orLonger(rootsOwnTime(period));
        Breakdown path = new Breakdown().add(one, 1).add(between, job.repetitions() - 1);

        double meanLead = job.toAll()
                ? descents[farthest]
                        - Arrays.stream(descents, tree.firstNode(), tree.vertices())
                                        .sum()
                                / tree.nodes()
                : (first.total() - handOver - copyTime) * (tree.nodes() - 1) / tree.nodes();
        if (trace != null) {
            trace.span("result", "result", "first chunk to the nodes", atRoot, first.total());
            trace.span("result", "result", "further chunks", first.total(), path.total());
        }
        Loads carried = new Loads(tree.fabric()).add(loads, wireBytes * chunks * job.repetitions());
        return new Timing(path, path.total() - meanLead, carried, List.of());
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
                double latency = tree.hops(vertex, true) * hopLatency;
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
                    .add(Cause.LATENCY, tree.hops(vertex, true) * hopLatency)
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
                descents[vertex] =
                        descents[tree.parent(vertex)] + descent(vertex).total();
            }
        }
        return descents;
    }

    private Breakdown descent(int vertex) {
        int copies = job.toAll() ? tree.childrenPerLink(tree.parent(vertex)) : 1;
        return new Breakdown()
                .add(Cause.LATENCY, tree.hops(vertex, false) * hopLatency)
                .add(Cause.BANDWIDTH, wireTime)
                .add(Cause.CONTENTION, (copies - 1) * wireTime);
    }

    private Breakdown period(double chunksOnBusiestLink) {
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
