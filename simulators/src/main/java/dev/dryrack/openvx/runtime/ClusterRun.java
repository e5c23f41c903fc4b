package dev.dryrack.openvx.runtime;

import static java.util.stream.Collectors.joining;

import dev.dryrack.engine.ChromeTrace;
import dev.dryrack.engine.Engine;
import dev.dryrack.openvx.runtime.TileTurn.DmaTransfer;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One cluster working through its turns of a phase. Its DMA engine gets for one turn and puts for another while its
 * cores compute a third, as far as there are buffers for that.
 */
final class ClusterRun {
    private final Superstep phase;
    private final int cluster;
    private final int buffers;
    private final ChipLinks fabric;
    private final Engine engine;
    private final @Nullable ChromeTrace trace;
    private final int turns;
    /** The turns under way, by their number modulo the length. */
    private final TileTurn[] window;

    private final Unit getter = new Unit("DMA get");
    private final Unit cores = new Unit("cores");
    private final Unit putter = new Unit("DMA put");

    private double useful;
    private double finishedAt;

    /** Something that handles one turn at a time, in order. */
    private final class Unit {
        private final String row;
        private int done;
        private int pending;
        private int used;
        private double busy;

        Unit(String row) {
            this.row = row;
        }

        TileTurn next() {
            return window[done % window.length];
        }

        /** Gives what each of the parts must call when it ends. */
        Runnable begin(int parts, Supplier<String> name, Supplier<Map<String, ?>> details) {
            double began = engine.now();
            pending = parts;
            used++;
            return () -> {
                if (--pending == 0) {
                    if (trace != null) {
                        trace.span("cluster " + cluster, row, name.get(), began, engine.now(), details.get());
                    }
                    busy += engine.now() - began;
                    finishedAt = engine.now();
                    done++;
                    advance();
                }
            };
        }
    }

    ClusterRun(Superstep phase, int cluster, int buffers, ChipLinks fabric, @Nullable ChromeTrace trace) {
        this.phase = phase;
        this.cluster = cluster;
        this.buffers = buffers;
        this.fabric = fabric;
        this.trace = trace;
        engine = fabric.engine();
        turns = phase.turns(cluster);
        window = new TileTurn[2 * buffers];
        finishedAt = engine.now();
    }

    /** Issues every command that can start now. */
    void advance() {
        while (putter.pending == 0 && putter.done < cores.done) {
            move(putter, putter.next().puts(), false);
        }
        // With one buffer nothing overlaps. With more, an input buffer is free once its tile has been computed.
        int released = buffers == 1 ? putter.done : cores.done;
        while (getter.pending == 0 && getter.done < Math.min(turns, released + buffers)) {
            window[getter.done % window.length] = phase.turn(cluster, getter.done);
            move(getter, getter.next().gets(), true);
        }
        if (cores.pending == 0 && cores.done < Math.min(getter.done, putter.done + buffers)) {
            useful += cores.next().useful();
            engine.timer(cores.next().compute(), cores.begin(1, phase::name, () -> Map.of("turn", cores.done)));
        }
    }

    private void move(Unit unit, List<DmaTransfer> transfers, boolean get) {
        if (transfers.isEmpty()) {
            unit.done++;
            return;
        }
        Runnable ended = unit.begin(
                transfers.size(),
                () -> (get ? "get " : "put ")
                        + transfers.stream().map(DmaTransfer::what).distinct().collect(joining(", ")),
                () -> Map.of(
                        "turn",
                        unit.done,
                        "bytes",
                        transfers.stream().mapToLong(DmaTransfer::bytes).sum(),
                        get ? "from" : "to",
                        transfers.stream()
                                .map(transfer -> transfer.peer() == DmaTransfer.DDR ? "DDR" : "cluster " + transfer.peer())
                                .distinct()
                                .collect(joining(", "))));
        transfers.forEach(transfer -> fabric.start(cluster, transfer, get, ended));
    }

    int cluster() {
        return cluster;
    }

    double finishedAt() {
        return finishedAt;
    }

    double computeTime() {
        return cores.busy;
    }

    double usefulTime() {
        return useful;
    }

    /** How many DMA start-ups it had to wait for one after another. */
    int startups() {
        return buffers == 1 ? getter.used + putter.used : Math.max(getter.used, putter.used);
    }
}
