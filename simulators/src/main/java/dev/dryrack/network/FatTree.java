package dev.dryrack.network;

import dev.dryrack.engine.Route;
import dev.dryrack.schema.Doc;
import dev.dryrack.schema.Range;
import java.util.List;
import java.util.Optional;
import org.apache.commons.math3.util.ArithmeticUtils;

@Doc("Leaves and spines, with one link from each leaf to each spine.")
public record FatTree(
        @Doc("Node n is on leaf n / nodesPerLeaf.") @Range(min = 1, max = 1 << 20)
        int nodesPerLeaf,

        @Doc("The oversubscription is nodesPerLeaf / spines.") @Range(min = 1, max = 1 << 20)
        int spines)
        implements Topology {

    @Override
    public Wiring wire(int nodes) {
        int leaves = (nodes - 1) / nodesPerLeaf + 1;
        return new Wiring(2L * nodes + 2L * leaves * spines) {
            @Override
            public int route(int from, int to, int path, int firstLink, Route route) {
                route.add(firstLink + 2 * from);
                int fromLeaf = from / nodesPerLeaf;
                int toLeaf = to / nodesPerLeaf;
                if (fromLeaf != toLeaf) {
                    // Traffic that is spread loads all spines alike, so the first stands for each.
                    int spine = path == ALL_PATHS ? 0 : (path == STATIC_PATH ? to : path) % spines;
                    double weight = path == ALL_PATHS ? 1.0 / spines : 1;
                    route.add(firstLink + uplink(fromLeaf, spine), weight);
                    route.add(firstLink + uplink(toLeaf, spine) + 1, weight);
                }
                route.add(firstLink + 2 * to + 1);
                return fromLeaf == toLeaf ? 2 : 4;
            }

            private int uplink(int leaf, int spine) {
                return 2 * (nodes + leaf * spines + spine);
            }

            @Override
            public void climb(int level, int index, boolean upwards, int firstLink, Route route) {
                route.add(firstLink + (level == 0 ? 2 * index : uplink(index, 0)) + (upwards ? 0 : 1));
            }

            /** Whole leaves, and a whole number of turns through the spines. */
            @Override
            public Optional<Symmetry> symmetry(int used) {
                long period = ArithmeticUtils.lcm((long) nodesPerLeaf, spines);
                if (used % period != 0) {
                    return Optional.empty();
                }
                int ports = 2 * (int) period;
                int trunks = 2 * (int) period / nodesPerLeaf * spines;
                return Optional.of(new Symmetry(
                        (int) period, link -> isTrunk(link) ? 2 * nodes + (link - 2 * nodes) % trunks : link % ports));
            }

            @Override
            public boolean isTrunk(int link) {
                return link >= 2 * nodes;
            }

            @Override
            public String describe(int link) {
                int trunk = link / 2 - nodes;
                return trunk < 0
                        ? describePort(link, "leaf " + link / 2 / nodesPerLeaf)
                        : between("leaf " + trunk / spines, "spine " + trunk % spines, link);
            }

            @Override
            public int diameter() {
                return leaves == 1 ? 2 : 4;
            }

            @Override
            public List<Integer> switchLevels() {
                return List.of(nodesPerLeaf, leaves);
            }
        };
    }

    /** One leaf needs no spines. */
    @Override
    public PortCount ports(int nodes) {
        long leaves = (nodes - 1L) / nodesPerLeaf + 1;
        return PortCount.switched(nodes, leaves == 1 ? 0 : leaves * spines);
    }
}
