package dev.dryrack.cluster.mpi;

import dev.dryrack.cluster.collective.Phase;
import dev.dryrack.cluster.collective.Schedule;
import dev.dryrack.cluster.copy.CopyPath;
import dev.dryrack.cluster.fabric.Fabric;
import dev.dryrack.cluster.hardware.Cluster;
import dev.dryrack.cluster.hardware.Mpi;
import dev.dryrack.engine.Route;
import dev.dryrack.network.Network;
import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.units.Frequency;
import java.util.Optional;

/** How MPI gets a message from one rank's buffer to another's, and works on what has arrived. Both fidelities ask it. */
public abstract sealed class Transport permits HostTransport, DeviceTransport {
    final Fabric fabric;
    final double headerBytes;

    Transport(Fabric fabric) {
        this.fabric = fabric;
        headerBytes = (double) fabric.cluster().network().headerBytes().bytes();
    }

    /**
     * @param workingSet the room that the buffers of one node's ranks take, in bytes
     * @param concurrent whether a rank may have several messages under way
     * @throws InvalidInputException if the nodes do not hold the ranks, or lack the path
     */
    public static Transport of(
            Fabric fabric, BufferLocation memory, CopyPath path, double workingSet, boolean concurrent) {
        Cluster cluster = fabric.cluster();
        if (cluster.node() != null && fabric.ranksPerNode() > cluster.node().cores()) {
            throw new InvalidInputException(
                    "/spec/ranksPerNode",
                    "a node of this machine runs 1 to " + cluster.node().cores() + " ranks, not "
                            + fabric.ranksPerNode() + "; ask for fewer, or override node.cores");
        }
        // Where a node has no host, there is no other memory.
        return memory == BufferLocation.DEVICE
                        || (cluster.server() != null && cluster.server().host() == null)
                ? new DeviceTransport(fabric, path)
                : new HostTransport(fabric, workingSet, concurrent);
    }

    abstract void lay(int from, int to, double bytes, Fan fan, Passage passage);

    /** Messages of equal size and key take the same passage. A negative key equals none. */
    abstract long key(int from, int to);

    /** A rank's time for each byte that it has received. */
    abstract double workTime(Phase.Action action);

    /** The same in a phase, where the library may also pack block by block. */
    final double workTime(Phase phase) {
        Mpi mpi = fabric.cluster().mpi();
        double blockBytes = phase.payload().blockBytes();
        double packing = phase.action() == Phase.Action.REPACK && mpi != null && blockBytes > 0
                ? mpi.blockOverhead().microseconds() / blockBytes
                : 0;
        return phase.action() == Phase.Action.KEEP ? 0 : workTime(phase.action()) + packing;
    }

    /** Appends what a rank shares with others while it works on a byte. */
    abstract void layWork(int rank, Phase.Action action, Route route);

    /** Whether a link stands for copying within a node's memory. */
    abstract boolean isCopying(int link);

    /** How a message of this size leaves and reaches GPU memory, if that is where the buffers are. */
    public abstract Optional<CopyPath> path(double bytes);

    /**
     * Whether a message leaves only when the sender's last one would have, as in a card's send queue. The first
     * receivers of a scatter are then done early. Others start when their receivers ask for them, and share the links.
     */
    final boolean isPaced(Channel channel, double bytes, Fan fan) {
        return channel.isEager(bytes) || (fan == Fan.OUT && fabric.cluster().mpi() != null);
    }

    /** The least time between two messages that leave one port. */
    static double messageGap(Fabric fabric) {
        Frequency rate = fabric.cluster().network().messageRate();
        return rate == null ? 0 : 1 / rate.megahertz();
    }

    /** The factor by which a phase's messages between nodes are stretched, as each node sends to many in turn. */
    final double slowdown(Schedule schedule, Phase phase) {
        Network network = fabric.cluster().network();
        int perNode = schedule.membersPerNode(phase);
        double partnerNodes = Math.min(
                schedule.nodes() - 1, Math.ceil((double) phase.pattern().partners() / perNode));
        double blocking = network.blocking(partnerNodes);

        Mpi mpi = fabric.cluster().mpi();
        double onTheWire = (phase.payload().bytes(0) + headerBytes) / fabric.linkRate();
        if (mpi == null || mpi.connectionCache() == null || onTheWire == 0) {
            return 1 + blocking;
        }
        double partners = Math.min(phase.pattern().partners(), partnerNodes * perNode);
        return 1 + blocking + mpi.connectionCache().timePerMessage(partners * perNode / network.ports()) / onTheWire;
    }

    static long connection(int from, int to) {
        return (long) from << 24 | to;
    }
}
