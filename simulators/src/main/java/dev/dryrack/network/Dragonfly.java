package dev.dryrack.network;

import dev.dryrack.engine.Route;
import dev.dryrack.schema.Default;
import dev.dryrack.schema.Doc;
import dev.dryrack.schema.Range;
import java.util.List;

@Doc("Groups of routers. A group's routers are all joined, and so are all groups. Routes are minimal.")
public record Dragonfly(
        @Doc("Node n is on router n / nodesPerRouter.") @Range(min = 1, max = 1024)
        int nodesPerRouter,

        @Doc("Router r is in group r / routersPerGroup.") @Range(min = 1, max = 1024)
        int routersPerGroup,

        @Doc("Links between each pair of groups.") @Default("1") @Range(min = 1, max = 1024)
        int globalLinks)
        implements Topology {

    @Override
    public Wiring wire(int nodes) {
        int groups = (nodes - 1) / (nodesPerRouter * routersPerGroup) + 1;
        long locals = (long) groups * routersPerGroup * routersPerGroup;
        long globals = (long) groups * groups * globalLinks;
        int firstLocal = 2 * nodes;
        int firstGlobal = (int) (firstLocal + locals);
        return new Wiring(firstLocal + locals + globals) {
            @Override
            public int route(int from, int to, int path, int firstLink, Route route) {
                int router = from / nodesPerRouter;
                int lastRouter = to / nodesPerRouter;
                int hops = 0;
                route.add(firstLink + 2 * from);
                if (router / routersPerGroup == lastRouter / routersPerGroup) {
                    hops = crossGroup(router, lastRouter, 1, firstLink, route);
                } else if (path == ALL_PATHS) {
                    for (int lane = 0; lane < globalLinks; lane++) {
                        hops = Math.max(
                                hops, leaveGroup(router, lastRouter, lane, 1.0 / globalLinks, firstLink, route));
                    }
                } else {
                    int lane = (path == STATIC_PATH ? to : path) % globalLinks;
                    hops = leaveGroup(router, lastRouter, lane, 1, firstLink, route);
                }
                route.add(firstLink + 2 * to + 1);
                return hops + 2;
            }

            private int leaveGroup(int router, int lastRouter, int lane, double weight, int firstLink, Route route) {
                int group = router / routersPerGroup;
                int lastGroup = lastRouter / routersPerGroup;
                int hops = crossGroup(router, gateway(group, lastGroup, lane), weight, firstLink, route);
                route.add(firstLink + firstGlobal + (group * groups + lastGroup) * globalLinks + lane, weight);
                return hops + 1 + crossGroup(gateway(lastGroup, group, lane), lastRouter, weight, firstLink, route);
            }

            /** A group's global links are dealt out to its routers in turn, starting with those to the next group. */
            private int gateway(int group, int otherGroup, int lane) {
                int ahead = Math.floorMod(otherGroup - group - 1, groups);
                return group * routersPerGroup + (ahead * globalLinks + lane) % routersPerGroup;
            }

            private int crossGroup(int router, int otherRouter, double weight, int firstLink, Route route) {
                if (router == otherRouter) {
                    return 0;
                }
                route.add(firstLink + firstLocal + router * routersPerGroup + otherRouter % routersPerGroup, weight);
                return 1;
            }

            /** A group is joined at its first router, and the groups at the first group. */
            @Override
            public void climb(int level, int index, boolean upwards, int firstLink, Route route) {
                int router = level == 1 ? index : index * routersPerGroup;
                int parent = level == 1 ? index - index % routersPerGroup : 0;
                if (level == 0) {
                    super.climb(level, index, upwards, firstLink, route);
                } else if (level == 1) {
                    crossGroup(upwards ? router : parent, upwards ? parent : router, 1, firstLink, route);
                } else if (index > 0) {
                    leaveGroup(upwards ? router : parent, upwards ? parent : router, 0, 1, firstLink, route);
                }
            }

            @Override
            public int listedPaths() {
                return globalLinks;
            }

            @Override
            public boolean isTrunk(int link) {
                return link >= firstLocal;
            }

            @Override
            public String describe(int link) {
                if (link < firstLocal) {
                    return describePort(link, "router " + link / 2 / nodesPerRouter);
                }
                if (link < firstGlobal) {
                    int router = (link - firstLocal) / routersPerGroup;
                    int other = router - router % routersPerGroup + (link - firstLocal) % routersPerGroup;
                    return "router " + router + " to router " + other;
                }
                int pair = (link - firstGlobal) / globalLinks;
                String lane = globalLinks == 1 ? "" : ", link " + (link - firstGlobal) % globalLinks;
                return "group " + pair / groups + " to group " + pair % groups + lane;
            }

            @Override
            public int diameter() {
                if (groups > 1) {
                    return 5;
                }
                return nodes > nodesPerRouter ? 3 : 2;
            }

            @Override
            public List<Integer> switchLevels() {
                return List.of(nodesPerRouter, routersPerGroup, groups);
            }
        };
    }

    /** Where there are several groups, each is whole, since every router of a group has some of its global links. */
    @Override
    public PortCount ports(int nodes) {
        long groups = (nodes - 1L) / ((long) nodesPerRouter * routersPerGroup) + 1;
        long routers = groups == 1 ? (nodes - 1L) / nodesPerRouter + 1 : routersPerGroup;
        return PortCount.switched(
                nodes, groups * routers * (routers - 1) / 2 + groups * (groups - 1) / 2 * globalLinks);
    }
}
