package dev.dryrack.network;

import dev.dryrack.engine.Route;
import dev.dryrack.schema.Doc;
import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.schema.Range;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

@Doc("Nodes joined to their neighbours in rings. Routes take the dimensions in turn, each the shorter way round.")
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

    /** A part of a torus has its share of the cables: half of one for each port. */
    @Override
    public PortCount ports(int nodes) {
        return new PortCount((long) nodes * wire(nodes).linksPerNode(), 0);
    }

    /** Each place has two links for each dimension: first towards higher numbers, then towards lower. */
    private static final class Rings extends Wiring {
        private final int[] sizes;
        private final int[] strides;
        private final int degree;

        Rings(int[] sizes, int places) {
            super(2L * sizes.length * places);
            this.sizes = sizes;
            this.degree = 2 * sizes.length;
            strides = new int[sizes.length];
            Arrays.setAll(strides, dimension -> dimension == 0 ? 1 : strides[dimension - 1] * sizes[dimension - 1]);
        }

        /** The paths differ in the dimension that they take first. */
        @Override
        public int route(int from, int to, int path, int firstLink, Route route) {
            if (path != ALL_PATHS) {
                return walk(from, to, path == STATIC_PATH ? 0 : path % sizes.length, 1, firstLink, route);
            }
            int hops = 0;
            for (int first = 0; first < sizes.length; first++) {
                hops = walk(from, to, first, 1.0 / sizes.length, firstLink, route);
            }
            return hops;
        }

        private int walk(int from, int to, int firstDimension, double weight, int firstLink, Route route) {
            int before = route.hops();
            int at = from;
            for (int dimension = firstDimension; at != to; dimension = wrap(dimension + 1, sizes.length)) {
                int size = sizes[dimension];
                int stride = strides[dimension];
                int here = from / stride % size;
                int there = to / stride % size;
                int ahead = wrap(there - here, size);
                int downwards = (size - 2 * ahead) >>> 31;
                int ringStart = at - here * stride;
                int port = firstLink + 2 * dimension + downwards;
                for (int hops = Math.min(ahead, size - ahead); hops > 0; hops--) {
                    route.add(port + degree * (ringStart + here * stride), weight);
                    here = wrap(here + 1 - 2 * downwards, size);
                }
                at = ringStart + there * stride;
            }
            return route.hops() - before;
        }

        @Override
        public int listedPaths() {
            return sizes.length;
        }

        /** One step along the last dimension. */
        @Override
        public Optional<Symmetry> symmetry(int used) {
            int period = strides[sizes.length - 1];
            return used == links() / degree
                    ? Optional.of(new Symmetry(period, link -> link % (degree * period)))
                    : Optional.empty();
        }

        @Override
        public boolean isTrunk(int link) {
            return false;
        }

        /** The remainder of a number at most one turn outside the ring, with no division and no branch. */
        private static int wrap(int coordinate, int size) {
            return coordinate + (size & (coordinate >> 31)) - (size & ((size - 1 - coordinate) >> 31));
        }

        @Override
        public String describe(int link) {
            int from = link / degree;
            int dimension = link % degree / 2;
            int stride = strides[dimension];
            int here = from / stride % sizes[dimension];
            int there = wrap(here + 1 - 2 * (link % 2), sizes[dimension]);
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
