package dev.dryrack.cluster.mpi;

import dev.dryrack.cluster.collective.Phase;
import org.jspecify.annotations.Nullable;

/** Some sends and at most one posted receive of a rank, which it waits for together. */
abstract class Request extends Clock {
    static final int ANY = -1;

    final int rank;

    /** The messages that it still waits for. */
    int outstanding;

    /** The bytes that have arrived, and what is to be done with them. */
    double received;

    Phase.Action action = Phase.Action.KEEP;

    /** What that takes for each byte. */
    double workTime;

    final Transport transport;

    // Its posted receive.
    int source;
    long tag;
    int unmatched;

    @Nullable
    Request next;

    Request(int rank, Transport transport) {
        this.rank = rank;
        this.transport = transport;
    }

    /** All its messages have ended, and the rank's processor is through with them. */
    abstract void complete();
}
