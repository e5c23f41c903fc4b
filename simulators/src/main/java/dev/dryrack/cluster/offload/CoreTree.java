package dev.dryrack.cluster.offload;

import static java.util.Objects.requireNonNull;

import dev.dryrack.cluster.fabric.Fabric;
import dev.dryrack.cluster.fabric.Loads;
import dev.dryrack.cluster.hardware.OffloadUnit;
import dev.dryrack.engine.Route;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;

/**
 * The tree that a reduction climbs, laid on one rail of a fabric. Vertex 0 is the root, a parent's number is below its
 * children's, and the last vertices are the nodes in order. Any before them are switches.
 */
public final class CoreTree {
    private final Fabric fabric;
    private final int[] parent;
    private final int[] children;
    private final int switches;
    private final int[] hopsUp;
    private final int[] hopsDown;
    private final Loads up;
    private final Loads upAndDown;

    /** A vertex of the wiring's own tree of switches. */
    private record Vertex(int level, int index) {}

    /** @param nodes those that take part, the root first */
    public CoreTree(OffloadUnit.Tree shape, Fabric fabric, int[] nodes, int port) {
        this.fabric = fabric;
        List<Vertex> vertices = new ArrayList<>();
        parent = switch (shape) {
            case BINOMIAL -> parents(nodes.length, node -> node - Integer.lowestOneBit(node));
            case STAR -> parents(nodes.length, node -> 0);
            case LINEAR -> parents(nodes.length, node -> node - 1);
            case SWITCHES -> throughSwitches(nodes, port, vertices);
        };
        switches = parent.length - nodes.length;
        children = new int[parent.length];
        hopsUp = new int[parent.length];
        hopsDown = new int[parent.length];
        up = new Loads(fabric);
        Loads down = new Loads(fabric);
        Route route = new Route();
        for (int vertex = 1; vertex < parent.length; vertex++) {
            children[parent[vertex]]++;
            for (boolean upwards : new boolean[] {true, false}) {
                int hops;
                if (switches > 0) {
                    Vertex at = vertices.get(vertex);
                    fabric.wiring().climb(at.level, at.index, upwards, fabric.firstLinkOf(port), route.clear());
                    hops = route.hops();
                } else {
                    int from = fabric.placeOf(nodes[upwards ? vertex : parent[vertex]]);
                    int to = fabric.placeOf(nodes[upwards ? parent[vertex] : vertex]);
                    hops = fabric.connect(from, port, to, port, 0, route.clear());
                }
                (upwards ? hopsUp : hopsDown)[vertex] = hops;
                (upwards ? up : down).add(route, 1);
            }
        }
        upAndDown = down.add(up, 1);
    }

    private static int[] parents(int nodes, IntUnaryOperator parentOf) {
        int[] parents = new int[nodes];
        Arrays.setAll(parents, parentOf);
        return parents;
    }

    /** Climbs from the nodes until one switch has them all below it, and lists the vertices from that root down. */
    private int[] throughSwitches(int[] nodes, int port, List<Vertex> vertices) {
        List<Integer> fanIns = fabric.wiring().switchLevels();
        int[] indices = Arrays.stream(nodes)
                .map(node -> fabric.endpoint(fabric.placeOf(node), port))
                .toArray();
        for (int level = 0; ; level++) {
            int ofLevel = level;
            vertices.addAll(
                    0,
                    Arrays.stream(indices)
                            .mapToObj(index -> new Vertex(ofLevel, index))
                            .toList());
            if (level > 0 && indices.length == 1) {
                break;
            }
            indices = Arrays.stream(indices)
                    .map(index -> index / fanIns.get(ofLevel))
                    .distinct()
                    .toArray();
        }
        Map<Vertex, Integer> numbers = new HashMap<>();
        for (int vertex = 0; vertex < vertices.size() - nodes.length; vertex++) {
            numbers.put(vertices.get(vertex), vertex);
        }
        return parents(vertices.size(), vertex -> {
            Vertex at = vertices.get(vertex);
            return vertex == 0
                    ? 0
                    : requireNonNull(numbers.get(new Vertex(at.level + 1, at.index / fanIns.get(at.level))));
        });
    }

    Fabric fabric() {
        return fabric;
    }

    int vertices() {
        return parent.length;
    }

    int nodes() {
        return parent.length - switches;
    }

    int parent(int vertex) {
        return parent[vertex];
    }

    /** The vertex of the first node. */
    int firstNode() {
        return switches;
    }

    /** How many streams the vertex's core combines: its children's, and its own node's. */
    int inputs(int vertex) {
        return children[vertex] + (vertex >= switches ? 1 : 0);
    }

    /** How many of the vertex's children share each of its links, at best. A switch has a port for each. */
    int childrenPerLink(int vertex) {
        return switches > 0 ? 1 : (children[vertex] - 1) / fabric.wiring().linksPerNode() + 1;
    }

    /** The links from a vertex to its parent, or back. */
    int hops(int vertex, boolean upwards) {
        return (upwards ? hopsUp : hopsDown)[vertex];
    }

    /** What one byte puts on the links on its way up, and with {@code toAll} back down. */
    public Loads loads(boolean toAll) {
        return toAll ? upAndDown : up;
    }

    String describe(int vertex) {
        return vertex < switches ? "switch " + vertex : "node " + (vertex - switches);
    }
}
