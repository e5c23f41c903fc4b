package dev.dryrack.cluster.fidelity;

import dev.dryrack.cluster.collective.Group;
import dev.dryrack.cluster.collective.Pattern;
import dev.dryrack.cluster.collective.Phase;
import dev.dryrack.engine.Route;
import dev.dryrack.network.Wiring;

/**
 * What one step puts on each link and node.
 *
 * <p>Ranks in a row that send from one node to one node are counted and routed together, so the work follows the
 * nodes and links, and not the ranks.
 */
final class Traffic {
    /** The messages of a step that stay within nodes, or those that do not. */
    static final class Kind {
        double messages;
        double largestBytes;
        double totalHops;
        int mostHops;

        private void add(int count, double bytes, int hops) {
            messages += count;
            largestBytes = bytes > largestBytes ? bytes : largestBytes;
            totalHops += (double) count * hops;
            mostHops = Math.max(mostHops, hops);
        }
    }

    final Tally bytesByLink;
    /** For each link in {@link #bytesByLink}, the longest route over it. */
    final int[] mostHopsByLink;

    final Tally localBytesByNode;
    final Tally receivedByNode;
    final Tally departuresByNode;
    Kind local = new Kind();
    Kind remote = new Kind();

    private final Run run;
    private final Wiring wiring;
    private final Route route = new Route();
    private final double headerBytes;
    private final boolean countsDepartures;
    private final boolean countsMemory;

    Traffic(Run run) {
        this.run = run;
        wiring = run.wiring();
        headerBytes = run.costs().headerBytes();
        countsDepartures = run.costs().messageGap() > 0;
        countsMemory = Double.isFinite(run.costs().memoryRate());
        int nodes = run.schedule().nodes();
        bytesByLink = new Tally(wiring.links());
        mostHopsByLink = new int[wiring.links()];
        localBytesByNode = new Tally(countsMemory ? nodes : 0);
        receivedByNode = new Tally(countsMemory ? nodes : 0);
        departuresByNode = new Tally(countsDepartures ? nodes : 0);
    }

    /** A group that is repeated in every node is counted in the first alone, as the others are the same. */
    void count(Phase phase, int round, Runnable checkpoint) {
        bytesByLink.clear();
        localBytesByNode.clear();
        receivedByNode.clear();
        departuresByNode.clear();
        local = new Kind();
        remote = new Kind();
        for (int lane = 0; lane < phase.pattern().fanOut(); lane++) {
            checkpoint.run();
            countLane(phase, round, lane);
        }
    }

    private void countLane(Phase phase, int round, int lane) {
        Group group = phase.group();
        Pattern pattern = phase.pattern();
        int perNode = run.schedule().ranksPerNode();
        boolean inRuns =
                run.schedule().membersPerNode(phase) > 1 && phase.payload().isEven();
        int member = pattern.nextSender(round, 0);
        while (member < group.size()) {
            int count = 1;
            if (lane < pattern.sends(round, member)) {
                int to = pattern.to(round, member, lane);
                int fromNode = group.rank(member) / perNode;
                int toNode = group.rank(to) / perNode;
                if (inRuns) {
                    int low = group.firstMemberFrom(toNode * perNode);
                    int high = group.firstMemberFrom((toNode + 1) * perNode);
                    int leftOnNode = group.firstMemberFrom((fromNode + 1) * perNode) - member;
                    count = Math.min(leftOnNode, pattern.run(member, to, low, high));
                }
                add(fromNode, toNode, count, phase.payload().bytes(member));
            }
            member = pattern.nextSender(round, member + count);
        }
    }

    private void add(int fromNode, int toNode, int count, double bytes) {
        if (countsMemory) {
            receivedByNode.add(toNode, count * bytes);
        }
        if (fromNode == toNode) {
            local.add(count, bytes, 0);
            if (countsMemory) {
                localBytesByNode.add(fromNode, count * run.costs().copiedWithinNode(bytes));
            }
            return;
        }
        wiring.route(fromNode, toNode, 0, route.clear());
        int hops = route.hops();
        remote.add(count, bytes, hops);
        if (countsDepartures) {
            departuresByNode.add(fromNode, count);
        }
        for (int hop = 0; hop < hops; hop++) {
            int link = route.link(hop);
            mostHopsByLink[link] = bytesByLink.sum(link) == 0 ? hops : Math.max(hops, mostHopsByLink[link]);
            bytesByLink.add(link, count * (bytes + headerBytes));
        }
    }
}
