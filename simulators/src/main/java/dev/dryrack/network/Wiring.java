package dev.dryrack.network;

import dev.dryrack.engine.Route;
import dev.dryrack.schema.InvalidInputException;
import java.util.List;
import java.util.Optional;

/** A topology with its nodes in place. Its directed links are numbered from 0. */
public abstract class Wiring {
    /** In place of a connection's hash: the path that the switches' tables give for the destination. */
    public static final int STATIC_PATH = -1;

    /** In place of a connection's hash: an equal share on each of the shortest paths. */
    public static final int ALL_PATHS = -2;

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
     * @param path a connection's hash, which is not negative, or {@link #STATIC_PATH} or {@link #ALL_PATHS}
     * @param firstLink added to each link's number, for an engine that has other links before these
     * @return how many links a packet crosses one after another
     */
    public abstract int route(int from, int to, int path, int firstLink, Route route);

    /** Appends the static route. */
    public final void route(int from, int to, int firstLink, Route route) {
        route(from, to, STATIC_PATH, firstLink, route);
    }

    /** How many paths {@link #ALL_PATHS} lists, at most. */
    public int listedPaths() {
        return 1;
    }

    /** The shortest that it has, if a job uses this many of its nodes. */
    public Optional<Symmetry> symmetry(int used) {
        return Optional.empty();
    }

    /** Whether a link joins two switches, and so may be shared by the traffic of several nodes. */
    public abstract boolean isTrunk(int link);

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

    /**
     * Appends the links between a vertex of that tree and its parent.
     *
     * @param level 0 for a node, 1 for its switch, and so on
     * @param index counts the vertices of that level
     */
    public void climb(int level, int index, boolean upwards, int firstLink, Route route) {
        route.add(firstLink + 2 * index + (upwards ? 0 : 1));
    }

    public final int hops(int from, int to) {
        return from == to ? 0 : route(from, to, STATIC_PATH, 0, new Route());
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
