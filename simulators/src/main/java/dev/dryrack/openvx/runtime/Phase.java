package dev.dryrack.openvx.runtime;

/** What the clusters do between two barriers. Turns are made when they are wanted, as there may be millions. */
interface Phase {
    String name();

    int turns(int cluster);

    Turn turn(int cluster, int index);
}
