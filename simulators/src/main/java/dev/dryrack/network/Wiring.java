package dev.dryrack.network;

import dev.dryrack.engine.Route;
import dev.dryrack.schema.InvalidInputException;
import java.util.List;

/** A topology with its nodes in place. Its directed links are numbered from 0. */
public abstract class Wiring {
    private final int links;

    Wiring(long links) {
        if (links > Topology.MAX_LINKS) {
            throw new InvalidInputException(
                    "/spec/nodes",
                    "this many nodes give the topology " + links + " links, and the limit is " + Topology.MAX_LINKS
                            + "; use fewer nodes or larger switches");
        }
        this.links = (int) links;
    }

    public final int links() {
        return links;
    }

    /**
     * Appends the links from one node to another, which differs from it.
     *
     * @param firstLink added to each link's number, for an engine that has other links before these
     */
    public abstract void route(int from, int to, int firstLink, Route route);

    /** A link in words, such as "leaf 0 to spine 3". */
    public abstract String describe(int link);

    /** No route has more links than this. */
    public abstract int diameter();

    /** How many links leave a node. */
    public int linksPerNode() {
        return 1;
    }

    /**
     * The tree of switches that joins all nodes, as the most children that a switch has on each level, the lowest
     * first. It is empty if nodes are joined directly.
     */
    public abstract List<Integer> switchLevels();

    public final int hops(int from, int to) {
        Route route = new Route();
        if (from != to) {
            route(from, to, 0, route);
        }
        return route.hops();
    }

    /** Links 2n and 2n + 1 join node n to its switch, in all topologies that have switches. */
    static String describePort(int link, String itsSwitch) {
        return between("node " + link / 2, itsSwitch, link);
    }

    /** Even links lead up, and odd ones down. */
    static String between(String lower, String upper, int link) {
        return link % 2 == 0 ? lower + " to " + upper : upper + " to " + lower;
    }
}
