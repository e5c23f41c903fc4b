package dev.dryrack.openvx.runtime;

import java.util.ArrayDeque;
import java.util.Queue;

/** A cluster's cores, or one side of its DMA engine. It serves one command at a time, in the order in which frames ask. */
final class ClusterUnit {
    enum UnitRole {
        GET("DMA get"),
        CORES("cores"),
        PUT("DMA put");

        final String row;

        UnitRole(String row) {
            this.row = row;
        }
    }

    private final Queue<Runnable> waiting = new ArrayDeque<>(2);
    private boolean taken;
    private double busy;

    void acquire(Runnable command) {
        if (taken) {
            waiting.add(command);
        } else {
            taken = true;
            command.run();
        }
    }

    /** @param held for how long */
    void release(double held) {
        busy += held;
        taken = !waiting.isEmpty();
        if (taken) {
            waiting.remove().run();
        }
    }

    double busyTime() {
        return busy;
    }
}
