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

        @Doc("Links between each pair of groups. The destination picks one.") @Default("1") @Range(min = 1, max = 1024)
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
            public void route(int from, int to, int firstLink, Route route) {
                route.add(firstLink + 2 * from);
                int router = from / nodesPerRouter;
                int lastRouter = to / nodesPerRouter;
                int group = router / routersPerGroup;
                int lastGroup = lastRouter / routersPerGroup;
                if (group != lastGroup) {
                    int lane = to % globalLinks;
                    crossGroup(router, gateway(group, lastGroup, lane), firstLink, route);
                    route.add(firstLink + firstGlobal + (group * groups + lastGroup) * globalLinks + lane);
                    router = gateway(lastGroup, group, lane);
                }
                crossGroup(router, lastRouter, firstLink, route);
                route.add(firstLink + 2 * to + 1);
            }

            /** A group's global links are dealt out to its routers in turn, starting with those to the next group. */
            private int gateway(int group, int otherGroup, int lane) {
                int ahead = Math.floorMod(otherGroup - group - 1, groups);
                return group * routersPerGroup + (ahead * globalLinks + lane) % routersPerGroup;
            }

            private void crossGroup(int router, int otherRouter, int firstLink, Route route) {
                if (router != otherRouter) {
                    route.add(firstLink + firstLocal + router * routersPerGroup + otherRouter % routersPerGroup);
                }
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
                return "group " + pair / groups + " to group " + pair % groups;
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
                if (groups > 1) {
                    return List.of(nodesPerRouter, routersPerGroup, groups);
                }
                int routers = (nodes - 1) / nodesPerRouter + 1;
                return routers > 1 ? List.of(nodesPerRouter, routers) : List.of(nodes);
            }
        };
    }
}
