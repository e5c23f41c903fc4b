package dev.dryrack.cluster.fidelity;

import dev.dryrack.cluster.collective.Phase;
import dev.dryrack.cluster.collective.Schedule;
import dev.dryrack.cluster.hardware.Cluster;
import dev.dryrack.cluster.hardware.Mpi;
import dev.dryrack.cluster.hardware.Node;
import dev.dryrack.network.Network;
import org.jspecify.annotations.Nullable;

/**
 * A cluster as the plain numbers that both fidelities work with: microseconds, and bytes a microsecond. What a
 * machine leaves out has no delay or an infinite rate.
 *
 * @param linkRate of a link, with all the copies of it that a node's ports give
 * @param messageGap the least time between two messages that leave one node
 * @param memoryRate what a node's ranks share for copying and reducing
 * @param copyTime one core's time for each byte that it copies
 * @param reduceTime one core's time for each byte that it combines
 */
public record Costs(
        double linkRate,
        double hopLatency,
        double headerBytes,
        double messageGap,
        double congestion,
        double memoryLatency,
        double memoryRate,
        double copyTime,
        double reduceTime,
        Channel local,
        Channel remote) {

    private static final double UNLIMITED = Double.POSITIVE_INFINITY;

    /** @param workingSetBytes the room that the buffers of one node's ranks take */
    public static Costs of(Cluster cluster, double workingSetBytes) {
        Network network = cluster.network();
        Node node = cluster.node();
        Mpi mpi = cluster.mpi();
        double portRate = network.link().bandwidth().bytesPerMicrosecond();
        double copyRate = node == null ? UNLIMITED : node.copyBandwidth().bytesPerMicrosecond();
        return new Costs(
                portRate * network.ports(),
                network.link().latency().microseconds(),
                (double) network.headerBytes().bytes(),
                network.messageRate() == null ? 0 : 1 / (network.messageRate().megahertz() * network.ports()),
                network.congestion(),
                node == null ? 0 : node.sharedMemoryLatency().microseconds(),
                node == null ? UNLIMITED : node.sharedRate(workingSetBytes),
                1 / copyRate,
                node == null ? 0 : 1 / node.reduceBandwidth().bytesPerMicrosecond(),
                channel(mpi == null ? null : mpi.sharedMemory(), copyRate, 0),
                channel(mpi == null ? null : mpi.network(), portRate, 1 / copyRate));
    }

    private static Channel channel(Mpi.@Nullable Transport transport, double hardwareRate, double unpackTime) {
        if (transport == null) {
            return new Channel(0, 0, -1, 0, 0, 0, hardwareRate);
        }
        return new Channel(
                transport.sendOverhead().microseconds(),
                transport.receiveOverhead().microseconds(),
                (double) transport.eagerLimit().bytes(),
                1,
                transport.rendezvousOverhead().microseconds(),
                unpackTime,
                transport.bandwidth() == null
                        ? hardwareRate
                        : Math.min(hardwareRate, transport.bandwidth().bytesPerMicrosecond()));
    }

    /** Whether a message between nodes costs only what its links do. */
    boolean isLinksOnly() {
        return remote.equals(new Channel(0, 0, -1, 0, 0, 0, remote.rankRate()))
                && messageGap == 0
                && congestion == 0
                && copyTime == 0
                && reduceTime == 0;
    }

    /** An eager message within a node is copied into a shared buffer, and out again. */
    double copiedWithinNode(double bytes) {
        return local.isEager(bytes) ? 2 * bytes : bytes;
    }

    /** The factor by which blocking in the switches stretches the phase's messages. */
    double slowdown(Schedule schedule, Phase phase) {
        if (congestion == 0) {
            return 1;
        }
        double partnerNodes = Math.ceil((double) phase.pattern().partners() / schedule.membersPerNode(phase));
        return 1 + congestion * Math.log(Math.max(1, Math.min(schedule.nodes() - 1, partnerNodes))) / Math.log(2);
    }

    /** One core's time for each byte that it has received. */
    double workTime(Phase.Action action) {
        return action == Phase.Action.REDUCE ? reduceTime : action.copies() * copyTime;
    }

    /** How often that work takes each byte through memory. */
    static int passes(Phase.Action action) {
        return action == Phase.Action.REDUCE ? 1 : action.copies();
    }
}
