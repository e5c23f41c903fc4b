package dev.dryrack.network;

import dev.dryrack.engine.Route;
import dev.dryrack.schema.Doc;
import dev.dryrack.schema.Range;
import java.util.List;

@Doc("Leaves and spines, with one link from each leaf to each spine. The destination picks the spine.")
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
            public void route(int from, int to, int firstLink, Route route) {
                route.add(firstLink + 2 * from);
                int fromLeaf = from / nodesPerLeaf;
                int toLeaf = to / nodesPerLeaf;
                if (fromLeaf != toLeaf) {
                    int viaSpine = firstLink + 2 * (nodes + to % spines);
                    route.add(viaSpine + 2 * fromLeaf * spines).add(viaSpine + 2 * toLeaf * spines + 1);
                }
                route.add(firstLink + 2 * to + 1);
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
                return leaves == 1 ? List.of(nodes) : List.of(nodesPerLeaf, leaves);
            }
        };
    }
}
