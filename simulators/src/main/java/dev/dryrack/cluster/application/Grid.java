package dev.dryrack.cluster.application;

import java.util.List;

/** Nodes as a periodic 3-D grid. The first axis changes fastest with the node's number, as on a torus. */
record Grid(List<Integer> sizes) {
    static final int AXES = 3;

    /** As near to a cube as the number allows, which makes the halos smallest. */
    static Grid of(int nodes) {
        List<Integer> best = List.of(nodes, 1, 1);
        for (int z = 1; z * z * z <= nodes; z++) {
            for (int y = z; z * y * y <= nodes; y++) {
                int x = nodes / (y * z);
                if (x * y * z == nodes && x + y + z < best.get(0) + best.get(1) + best.get(2)) {
                    best = List.of(x, y, z);
                }
            }
        }
        return new Grid(best);
    }

    int size(int axis) {
        return sizes.get(axis);
    }

    /** @param step 1 or -1 */
    int neighbour(int node, int axis, int step) {
        int stride = sizes.subList(0, axis).stream().reduce(1, (a, b) -> a * b);
        int here = node / stride % size(axis);
        return node + (Math.floorMod(here + step, size(axis)) - here) * stride;
    }
}
