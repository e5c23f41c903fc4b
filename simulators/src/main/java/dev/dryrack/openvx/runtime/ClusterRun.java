package dev.dryrack.openvx.runtime;

import static java.util.stream.Collectors.joining;

import dev.dryrack.engine.ChromeTrace;
import dev.dryrack.engine.Engine;
import dev.dryrack.openvx.runtime.TileTurn.DmaTransfer;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One cluster working through its turns of a superstep. Its DMA engine gets for one turn and puts for another while its
 * cores compute a third, as far as there are buffers for that.
 */
final class ClusterRun {
    private final Superstep superstep;
    private final int cluster;
    private final int buffers;
    private final ChipLinks links;
    private final Engine engine;
    private final @Nullable ChromeTrace trace;
    private final Runnable finished;
    private final int turns;
    /** The turns under way, by their number modulo the length. */
    private final TileTurn[] window;

    private final TurnQueue getter = new TurnQueue(ClusterUnit.UnitRole.GET);
    private final TurnQueue cores = new TurnQueue(ClusterUnit.UnitRole.CORES);
    private final TurnQueue putter = new TurnQueue(ClusterUnit.UnitRole.PUT);

    private double useful;
    private double finishedAt;

    /** Something that handles one turn at a time, in order. */
    private final class TurnQueue {
        private final ClusterUnit.UnitRole role;
        private int done;
        private int pending;
        private int used;
        private double busy;

        TurnQueue(ClusterUnit.UnitRole role) {
            this.role = role;
        }

        TileTurn next() {
            return window[done % window.length];
        }

        /** Once the unit is free, hands the command what each of its parts must call when it ends. */
        void begin(int parts, Consumer<Runnable> command, Supplier<String> name, Supplier<Map<String, ?>> details) {
            pending = parts;
            used++;
            ClusterUnit shared = links.unit(cluster, role);
            shared.acquire(() -> {
                double began = engine.now();
                command.accept(() -> {
                    if (--pending == 0) {
                        if (trace != null) {
                            trace.span("cluster " + cluster, role.row, name.get(), began, engine.now(), details.get());
                        }
                        busy += engine.now() - began;
                        finishedAt = engine.now();
                        done++;
                        shared.release(engine.now() - began);
                        advance();
                    }
                });
            });
        }
    }

    ClusterRun(
            Superstep superstep,
            int cluster,
            int buffers,
            ChipLinks links,
            @Nullable ChromeTrace trace,
            Runnable finished) {
        this.finished = finished;
        this.superstep = superstep;
        this.cluster = cluster;
        this.buffers = buffers;
        this.links = links;
        this.trace = trace;
        engine = links.engine();
        turns = superstep.turns(cluster);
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
            window[getter.done % window.length] = superstep.turn(cluster, getter.done);
            move(getter, getter.next().gets(), true);
        }
        if (cores.pending == 0 && cores.done < Math.min(getter.done, putter.done + buffers)) {
            useful += cores.next().useful();
            cores.begin(
                    1,
                    ended -> engine.timer(cores.next().compute(), ended),
                    superstep::name,
                    () -> Map.of("turn", cores.done));
        }
        if (putter.done == turns) {
            finished.run();
        }
    }

    private void move(TurnQueue unit, List<DmaTransfer> transfers, boolean get) {
        if (transfers.isEmpty()) {
            unit.done++;
            return;
        }
        unit.begin(
                transfers.size(),
                ended -> transfers.forEach(transfer -> links.start(cluster, transfer, get, ended)),
                () -> (get ? "get " : "put ")
                        + transfers.stream().map(DmaTransfer::what).distinct().collect(joining(", ")),
                () -> Map.of(
                        "turn",
                        unit.done,
                        "bytes",
                        transfers.stream().mapToLong(DmaTransfer::bytes).sum(),
                        get ? "from" : "to",
                        transfers.stream()
                                .map(transfer ->
                                        transfer.peer() == DmaTransfer.DDR ? "DDR" : "cluster " + transfer.peer())
                                .distinct()
                                .collect(joining(", "))));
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
