package dev.dryrack.cluster.offload;

import dev.dryrack.cluster.hardware.OffloadUnit;
import dev.dryrack.engine.Route;
import dev.dryrack.network.Wiring;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;

/**
 * The tree that a reduction climbs. Vertex 0 is the root, a parent's number is below its children's, and the last
 * vertices are the nodes in order. Any before them are switches.
 */
final class CoreTree {
    private final Wiring wiring;
    private final int[] parent;
    private final int[] children;
    private final int switches;

    CoreTree(OffloadUnit.Tree shape, int nodes, Wiring wiring) {
        this.wiring = wiring;
        parent = switch (shape) {
            case BINOMIAL -> parents(nodes, node -> node - Integer.lowestOneBit(node));
            case STAR -> parents(nodes, node -> 0);
            case LINEAR -> parents(nodes, node -> node - 1);
            case SWITCHES -> throughSwitches(nodes, wiring.switchLevels());
        };
        switches = parent.length - nodes;
        children = new int[parent.length];
        for (int vertex = 1; vertex < parent.length; vertex++) {
            children[parent[vertex]]++;
        }
    }

    private static int[] parents(int nodes, IntUnaryOperator parentOf) {
        int[] parents = new int[nodes];
        Arrays.setAll(parents, parentOf);
        return parents;
    }

    private static int[] throughSwitches(int nodes, List<Integer> fanIns) {
        int[] widths = new int[fanIns.size() + 1];
        widths[0] = nodes;
        for (int level = 0; level < fanIns.size(); level++) {
            widths[level + 1] = (widths[level] - 1) / fanIns.get(level) + 1;
        }
        int[] parents = new int[Arrays.stream(widths).sum()];
        int first = parents.length;
        for (int level = 0; level < fanIns.size(); level++) {
            first -= widths[level];
            for (int i = 0; i < widths[level]; i++) {
                parents[first + i] = first - widths[level + 1] + i / fanIns.get(level);
            }
        }
        return parents;
    }

    int vertices() {
        return parent.length;
    }

    int parent(int vertex) {
        return parent[vertex];
    }

    /** The vertex of node 0. */
    int firstNode() {
        return switches;
    }

    /** How many streams the vertex's core combines: its children's, and its own node's. */
    int inputs(int vertex) {
        return children[vertex] + (vertex >= switches ? 1 : 0);
    }

    /** How many of the vertex's children share each of its links, at best. A switch has a port for each. */
    int childrenPerLink(int vertex) {
        return switches > 0 ? 1 : (children[vertex] - 1) / wiring.linksPerNode() + 1;
    }

    int links() {
        return switches > 0 ? 2 * parent.length : wiring.links();
    }

    /** Fills the route with the links from a vertex to its parent, or back. */
    Route route(int vertex, boolean upwards, Route route) {
        route.clear();
        if (switches > 0) {
            return route.add(2 * vertex + (upwards ? 0 : 1));
        }
        wiring.route(upwards ? vertex : parent[vertex], upwards ? parent[vertex] : vertex, 0, route);
        return route;
    }

    String describeLink(int link) {
        if (switches == 0) {
            return wiring.describe(link);
        }
        String child = describe(link / 2);
        String above = describe(parent[link / 2]);
        return link % 2 == 0 ? child + " to " + above : above + " to " + child;
    }

    String describe(int vertex) {
        return vertex < switches ? "switch " + vertex : "node " + (vertex - switches);
    }
}
