package dev.dryrack.network;

import dev.dryrack.schema.Doc;
import dev.dryrack.schema.InvalidInputException;

@Doc("How the nodes are joined.")
public sealed interface Topology permits Switch, FatTree, Torus, Dragonfly {
    /** Enough for a million nodes on a torus of six dimensions, and few enough for a small heap. */
    int MAX_LINKS = 3 << 22;

    /**
     * Lays out this many nodes. It takes no time and no memory, since routes are arithmetic.
     *
     * @throws InvalidInputException at {@code /spec/nodes}, if they do not fit
     */
    Wiring wire(int nodes);

    /** What it takes to join this many nodes. */
    PortCount ports(int nodes);
}
