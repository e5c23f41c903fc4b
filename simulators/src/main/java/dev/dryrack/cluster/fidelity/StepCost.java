package dev.dryrack.cluster.fidelity;

import dev.dryrack.cluster.collective.Pattern;
import dev.dryrack.cluster.collective.Phase;

/** The time of a step that all ranks begin together: what its busiest resource needs. */
final class StepCost {
    private final Costs costs;
    private final Phase phase;
    private final Traffic traffic;
    private final double slowdown;
    private final double messages;

    StepCost(Costs costs, Phase phase, Traffic traffic, double slowdown) {
        this.costs = costs;
        this.phase = phase;
        this.traffic = traffic;
        this.slowdown = slowdown;
        messages = traffic.local.messages + traffic.remote.messages;
    }

    Breakdown time() {
        Leg local = new Leg(true);
        Leg remote = new Leg(false);
        Breakdown time = local.whole().orLonger(remote.whole());
        if (phase.pattern().isRing()) {
            // An eager sender never waits for its receiver. So a slow hop delays a block once on its way round, and
            // not every step: the ring moves at the mean of its hops, unless some resource cannot keep up.
            time = new Breakdown()
                    .add(local.whole(), local.share)
                    .add(remote.whole(), remote.share)
                    .orLonger(local.eager ? local.occupancy() : local.whole())
                    .orLonger(remote.eager ? remote.occupancy() : remote.whole());
        }
        double mostReceived = phase.pattern().fanIn() * Math.max(local.bytes, remote.bytes);
        double byCore = mostReceived * costs.workTime(phase.action());
        double byNode = traffic.receivedByNode.largest() * Costs.passes(phase.action()) / costs.memoryRate();
        return time.add(Cause.COMPUTE, Math.max(byCore, byNode));
    }

    private double meanSendTime() {
        return mean(costs.local().sendOverhead(), costs.remote().sendOverhead());
    }

    private double meanReceiveTime() {
        return mean(
                costs.local().receiveTime(traffic.local.largestBytes),
                costs.remote().receiveTime(traffic.remote.largestBytes));
    }

    private double mean(double local, double remote) {
        return (local * traffic.local.messages + remote * traffic.remote.messages) / messages;
    }

    /** The step's messages within nodes, or those between nodes. */
    private final class Leg {
        private final boolean local;
        private final Channel channel;
        private final double share;
        private final double bytes;
        private final boolean eager;
        private final Cause moving;
        private final Cause sharing;

        /** One message's time on the move, if it were alone. */
        private final double alone;
        /** How long the busiest rank's messages are on the move. */
        private final double byRank;
        /** How long the busiest port needs to start all its messages but the first. */
        private final double byPort;

        private final double latency;
        private double latencyOfBusiest;
        /** How long the busiest link or memory needs. */
        private double byBusiest;

        Leg(boolean local) {
            this.local = local;
            Traffic.Kind kind = local ? traffic.local : traffic.remote;
            Pattern pattern = phase.pattern();
            channel = local ? costs.local() : costs.remote();
            share = kind.messages == 0 ? 0 : kind.messages / messages;
            bytes = kind.largestBytes;
            eager = channel.isEager(bytes);
            moving = local ? Cause.SHARED_MEMORY : Cause.BANDWIDTH;
            sharing = local ? Cause.SHARED_MEMORY : Cause.CONTENTION;
            alone = (local ? costs.copiedWithinNode(bytes) : bytes + costs.headerBytes()) / channel.rankRate();
            double perRank = Math.ceil(share * Math.max(pattern.fanOut(), pattern.fanIn()) - 1e-9);
            byRank = perRank * alone * (local ? 1 : slowdown);
            if (local || share == 0) {
                byPort = 0;
                latency = channel.crossings(bytes) * costs.memoryLatency();
                latencyOfBusiest = latency;
                byBusiest = local ? traffic.localBytesByNode.largest() / costs.memoryRate() : 0;
            } else {
                double hops = eager && pattern.isRing() ? kind.totalHops / kind.messages : kind.mostHops;
                double perHop = channel.crossings(bytes) * costs.hopLatency();
                byPort = Math.max(0, traffic.departuresByNode.largest() - 1) * costs.messageGap();
                latency = hops * perHop;
                findBusiestLink(perHop);
            }
        }

        private void findBusiestLink(double perHop) {
            Tally load = traffic.bytesByLink;
            double timePerByte = slowdown / costs.linkRate();
            for (int i = 0; i < load.size(); i++) {
                int link = load.key(i);
                double longest = traffic.mostHopsByLink[link] * perHop;
                double waiting = longest < latency ? longest : latency;
                double busy = load.sum(link) * timePerByte;
                if (waiting + busy > latencyOfBusiest + byBusiest) {
                    latencyOfBusiest = waiting;
                    byBusiest = busy;
                }
            }
        }

        /** From the start of the step until the last of these messages has been received. */
        Breakdown whole() {
            if (share == 0) {
                return new Breakdown();
            }
            Pattern pattern = phase.pattern();
            double posting = (pattern.fanOut() - 1) * meanSendTime();
            double receiving = (pattern.fanIn() - 1) * meanReceiveTime();
            double lone = local ? alone : alone * slowdown;
            // A processor that posts many sends takes its first message in only when it has posted the last.
            double idle = pattern.involvesAll() ? Math.max(0, posting - latency - lone - channel.setUp(bytes)) : 0;
            return message(latency, byRank)
                    .orLonger(message(latencyOfBusiest, byBusiest))
                    .orLonger(message(latency, lone).add(Cause.MESSAGE_RATE, byPort))
                    .orLonger(message(latency, lone).add(Cause.SOFTWARE, Math.max(posting, idle + receiving)));
        }

        private Breakdown message(double waiting, double onTheMove) {
            return moving(onTheMove)
                    .add(local ? Cause.SHARED_MEMORY : Cause.LATENCY, waiting)
                    .add(Cause.SOFTWARE, channel.sendOverhead() + channel.setUp(bytes) + channel.receiveTime(bytes));
        }

        private Breakdown moving(double time) {
            return new Breakdown().add(moving, Math.min(alone, time)).add(sharing, Math.max(0, time - alone));
        }

        /** The least time between two such steps that overlap. */
        Breakdown occupancy() {
            if (share == 0) {
                return new Breakdown();
            }
            // Where a node has several ranks, the one that sends to the next node receives from its own.
            Channel other = share < 1 ? costs.local() : channel;
            double processor = Math.max(
                    channel.sendOverhead() + other.receiveTime(bytes),
                    other.sendOverhead() + channel.receiveTime(bytes));
            return moving(byBusiest)
                    .orLonger(new Breakdown().add(Cause.MESSAGE_RATE, local ? 0 : byPort + costs.messageGap()))
                    .orLonger(new Breakdown().add(Cause.SOFTWARE, processor));
        }
    }
}
