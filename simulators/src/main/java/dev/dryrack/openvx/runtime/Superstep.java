package dev.dryrack.openvx.runtime;

/** What the clusters do between two barriers. Turns are made when they are wanted, as there may be millions. */
interface Superstep {
    String name();

    int turns(int cluster);

    TileTurn turn(int cluster, int index);
}
