package dev.dryrack.cluster.mpi;

import dev.dryrack.cluster.fabric.Cause;
import dev.dryrack.engine.Route;

/** One message's way over the fabric. Hot loops refill one instance. Times are in microseconds. */
final class Passage {
    static final int NO_PORT = -1;

    final Route route = new Route();
    Channel channel = Channel.FREE;

    /** Whether it stays within a node. */
    boolean local;

    /** The sender's port, counted through all nodes, if it takes the network. */
    int port;

    /** Until its first byte arrives, with any handshake's trips. */
    double latency;

    /** What goes over the route: its bytes with their header, or twice if they are copied twice. */
    double amount;

    /** How long that takes if the message is alone. */
    double moving;

    /** Which of its rank's two queues it leaves by, counted through all ranks. */
    int queueOf(int sender) {
        return 2 * sender + (local ? 1 : 0);
    }

    Cause waitingCause() {
        return local ? Cause.SHARED_MEMORY : Cause.LATENCY;
    }

    Cause movingCause() {
        return local ? Cause.SHARED_MEMORY : Cause.BANDWIDTH;
    }

    static Cause sharingCause(boolean local) {
        return local ? Cause.SHARED_MEMORY : Cause.CONTENTION;
    }
}
