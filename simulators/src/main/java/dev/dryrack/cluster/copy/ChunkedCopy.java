package dev.dryrack.cluster.copy;

import dev.dryrack.cluster.fabric.Fabric;
import dev.dryrack.cluster.fabric.Loads;
import dev.dryrack.cluster.fabric.Transfers;
import dev.dryrack.engine.ChromeTrace;
import dev.dryrack.engine.Engine;
import dev.dryrack.engine.Route;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** A copy under way, chunk by chunk. A leg is free for the next chunk while the last is still in flight. */
public final class ChunkedCopy {
    /** More chunks than this are followed in batches. The pipeline then fills more slowly, by under 1% of the time. */
    static final int MAX_BATCHES = 256;

    private final Transfers transfers;
    private final Endpoint from;
    private final Endpoint to;
    private final @Nullable ChromeTrace trace;
    private final int batches;
    private final double batchBytes;
    private final double chunksPerBatch;
    private final List<Stage> stages = new ArrayList<>();

    private ChunkedCopy(
            Transfers transfers, Copy copy, Endpoint from, Endpoint to, double bytes, @Nullable ChromeTrace trace) {
        this.transfers = transfers;
        this.from = from;
        this.to = to;
        this.trace = trace;
        batches = (int) Math.min(MAX_BATCHES, copy.chunks(bytes));
        batchBytes = bytes / batches;
        chunksPerBatch = copy.chunks(bytes) / batches;
        copy.legs().forEach(leg -> stages.add(new Stage(leg, stages.size())));
    }

    public static ChunkedCopy start(
            Transfers transfers, Copy copy, Endpoint from, Endpoint to, double bytes, @Nullable ChromeTrace trace) {
        ChunkedCopy started = new ChunkedCopy(transfers, copy, from, to, bytes, trace);
        for (int batch = 0; batch < started.batches; batch++) {
            started.offer(0);
        }
        return started;
    }

    /** The time of a copy that has no bytes. */
    double startUp() {
        return stages.stream()
                .mapToDouble(stage -> stage.leg.overhead() + stage.latency)
                .sum();
    }

    /** What one byte would put on the links. */
    Loads loadsOfOneByte() {
        Loads loads = new Loads(transfers.fabric());
        stages.forEach(stage -> loads.add(stage.route, 1));
        return loads;
    }

    private void offer(int index) {
        if (index < stages.size()) {
            stages.get(index).offer();
        }
    }

    private final class Stage {
        private final Copy.Leg leg;
        private final int index;
        private final Route route = new Route();
        private final double latency;
        private int offered;
        private int moved;

        Stage(Copy.Leg leg, int index) {
            this.leg = leg;
            this.index = index;
            Fabric fabric = transfers.fabric();
            latency = leg.latency() + leg.lay(fabric, from.node(), to.node(), 0, route) * fabric.hopLatency();
        }

        void offer() {
            if (offered++ == moved) {
                move();
            }
        }

        private void move() {
            Engine engine = transfers.engine();
            double start = engine.now();
            IntConsumer done = batch -> {
                if (trace != null) {
                    trace.span(from + " to " + to, leg.name(), "chunk " + batch, start, engine.now());
                }
                engine.timer(latency, ChunkedCopy.this::offer, index + 1);
                if (++moved < offered) {
                    move();
                }
            };
            transfers.start(route, batchBytes, leg.overhead() * chunksPerBatch, done, moved);
        }
    }
}
