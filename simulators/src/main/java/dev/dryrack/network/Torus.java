package dev.dryrack.network;

import dev.dryrack.engine.Route;
import dev.dryrack.schema.Doc;
import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.schema.Range;
import java.util.Arrays;
import java.util.List;

@Doc("Nodes joined to their neighbours in rings. Routes take the dimensions in order, each the shorter way round.")
public record Torus(
        @Doc("Nodes along each dimension. The first changes fastest with the node's number.")
        @Range(min = 1, max = 1 << 20)
        List<Integer> dimensions)
        implements Topology {

    private static final int MAX_DIMENSIONS = 12;

    public Torus {
        dimensions = List.copyOf(dimensions);
        if (dimensions.isEmpty() || dimensions.size() > MAX_DIMENSIONS) {
            throw new InvalidInputException("/dimensions", "expected 1 to " + MAX_DIMENSIONS + " dimensions");
        }
        if (2 * dimensions.size() * places(dimensions) > MAX_LINKS) {
            throw new InvalidInputException(
                    "/dimensions", "expected a torus of at most " + MAX_LINKS + " links, two a node and dimension");
        }
    }

    private static double places(List<Integer> dimensions) {
        return dimensions.stream().mapToDouble(size -> size).reduce(1, (a, b) -> a * b);
    }

    @Override
    public Wiring wire(int nodes) {
        int places = (int) places(dimensions);
        if (nodes > places) {
            throw new InvalidInputException(
                    "/spec/nodes",
                    "the torus " + dimensions + " holds 1 to " + places + " nodes, not " + nodes
                            + "; ask for fewer, or override network.topology.dimensions");
        }
        return new Rings(dimensions.stream().mapToInt(size -> size).toArray(), places);
    }

    /** Each place has two links for each dimension: first towards higher numbers, then towards lower. */
    private static final class Rings extends Wiring {
        private final int[] sizes;
        private final int degree;

        Rings(int[] sizes, int places) {
            super(2L * sizes.length * places);
            this.sizes = sizes;
            this.degree = 2 * sizes.length;
        }

        @Override
        public void route(int from, int to, int firstLink, Route route) {
            int at = from;
            int stride = 1;
            int fromRest = from;
            int toRest = to;
            for (int dimension = 0; at != to; dimension++) {
                int size = sizes[dimension];
                int here = fromRest % size;
                int there = toRest % size;
                fromRest /= size;
                toRest /= size;
                int ahead = there >= here ? there - here : there - here + size;
                boolean upwards = 2 * ahead <= size;
                int ringStart = at - here * stride;
                int port = firstLink + 2 * dimension + (upwards ? 0 : 1);
                while (here != there) {
                    route.add(port + degree * (ringStart + here * stride));
                    here = neighbour(here, size, upwards);
                }
                at = ringStart + there * stride;
                stride *= size;
            }
        }

        private static int neighbour(int coordinate, int size, boolean upwards) {
            if (upwards) {
                return coordinate == size - 1 ? 0 : coordinate + 1;
            }
            return coordinate == 0 ? size - 1 : coordinate - 1;
        }

        @Override
        public String describe(int link) {
            int from = link / degree;
            int dimension = link % degree / 2;
            int stride = Arrays.stream(sizes, 0, dimension).reduce(1, (a, b) -> a * b);
            int here = from / stride % sizes[dimension];
            int there = neighbour(here, sizes[dimension], link % 2 == 0);
            return "node " + from + " to node " + (from + (there - here) * stride);
        }

        @Override
        public int diameter() {
            return Arrays.stream(sizes).map(size -> size / 2).sum();
        }

        @Override
        public int linksPerNode() {
            return Math.max(
                    1, Arrays.stream(sizes).map(size -> Math.min(2, size - 1)).sum());
        }

        @Override
        public List<Integer> switchLevels() {
            return List.of();
        }
    }
}
