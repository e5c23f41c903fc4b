package dev.dryrack.cluster.fidelity;

import dev.dryrack.cluster.collective.Phase;
import dev.dryrack.cluster.collective.Schedule;
import dev.dryrack.engine.Engine;
import dev.dryrack.engine.Route;
import dev.dryrack.network.Wiring;
import java.util.function.IntConsumer;

/** A cluster's hardware as links of the engine: the network, each node's memory, and each rank's own limit. */
final class Carrier {
    private final Engine engine;
    private final Messages messages;
    private final Wiring wiring;
    private final Costs costs;
    private final Route route = new Route();
    private final int[] nodeOf;
    private final double[] slowdownByPhase;
    private final double[] portFreeAt;
    private final int firstMemory;
    private final int firstLocalRank;
    private final int firstRemoteRank;

    Carrier(Run run, Engine engine, Messages messages) {
        Schedule schedule = run.schedule();
        this.engine = engine;
        this.messages = messages;
        wiring = run.wiring();
        costs = run.costs();
        nodeOf = new int[schedule.ranks()];
        for (int rank = 0; rank < nodeOf.length; rank++) {
            nodeOf[rank] = rank / schedule.ranksPerNode();
        }
        slowdownByPhase = schedule.phases().stream()
                .mapToDouble(phase -> costs.slowdown(schedule, phase))
                .toArray();
        portFreeAt = new double[schedule.nodes()];
        engine.addLinks(wiring.links(), costs.linkRate());
        firstMemory = addUnlessUnlimited(schedule.nodes(), costs.memoryRate());
        // With one message at a time, a rank's limit is just a cap on that message.
        int limitedRanks = schedule.fan() > 1 ? schedule.ranks() : 0;
        firstLocalRank = addUnlessUnlimited(limitedRanks, costs.local().rankRate());
        firstRemoteRank = addUnlessUnlimited(limitedRanks, costs.remote().rankRate());
    }

    private int addUnlessUnlimited(int count, double rate) {
        return count > 0 && Double.isFinite(rate) ? engine.addLinks(count, rate) : -1;
    }

    int nodeOf(int rank) {
        return nodeOf[rank];
    }

    /** Starts a message at the time on its clock, and puts on that clock what it would need if it were alone. */
    void carry(int message, int phaseIndex, Phase phase, IntConsumer arrived) {
        int sender = messages.sender[message];
        int receiver = messages.receiver[message];
        boolean local = messages.local[message];
        Channel channel = local ? costs.local() : costs.remote();
        double bytes = messages.bytes[message];
        Clocks clocks = messages.clocks;

        route.clear().limitRate(channel.rankRate());
        clocks.spend(message, Cause.SOFTWARE, channel.setUp(bytes));
        if (local) {
            addMemory(sender);
            clocks.spend(message, Cause.SHARED_MEMORY, channel.crossings(bytes) * costs.memoryLatency());
        } else {
            wiring.route(nodeOf[sender], nodeOf[receiver], 0, route);
            queueAtPort(message, nodeOf[sender]);
            clocks.spend(message, Cause.LATENCY, channel.crossings(bytes) * route.hops() * costs.hopLatency());
        }
        int firstRank = local ? firstLocalRank : firstRemoteRank;
        if (firstRank >= 0) {
            boolean gathers = phase.pattern().fanIn() > phase.pattern().fanOut();
            route.add(firstRank + (gathers ? receiver : sender));
        }
        double delay = clocks.time(message) - engine.now();
        double amount = local ? costs.copiedWithinNode(bytes) : bytes + costs.headerBytes();
        clocks.spend(message, local ? Cause.SHARED_MEMORY : Cause.BANDWIDTH, amount / channel.rankRate());
        engine.transfer(route, local ? amount : amount * slowdownByPhase[phaseIndex], delay, arrived, message);
    }

    /** Has a rank's core take an amount through its node's memory, which needs this long if nothing else does. */
    void work(int rank, double amount, double timeAlone, double delay, IntConsumer done) {
        route.clear().limitRate(amount / timeAlone);
        addMemory(rank);
        engine.transfer(route, amount, delay, done, rank);
    }

    private void addMemory(int rank) {
        if (firstMemory >= 0) {
            route.add(firstMemory + nodeOf[rank]);
        }
    }

    private void queueAtPort(int message, int node) {
        if (costs.messageGap() > 0) {
            // A message takes its place when it is posted, so one that is posted ahead keeps no idle time from others.
            double turn = Math.max(portFreeAt[node], engine.now());
            portFreeAt[node] = turn + costs.messageGap();
            double departure = turn + costs.remote().sendOverhead();
            if (turn > engine.now() && departure > messages.clocks.time(message)) {
                messages.clocks.advanceTo(message, Cause.MESSAGE_RATE, departure);
            }
        }
    }
}
