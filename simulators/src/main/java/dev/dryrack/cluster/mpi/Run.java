package dev.dryrack.cluster.mpi;

import dev.dryrack.cluster.collective.Schedule;
import dev.dryrack.cluster.fabric.Communicator;
import dev.dryrack.cluster.fabric.Fabric;
import dev.dryrack.cluster.fabric.Timing;
import dev.dryrack.engine.ChromeTrace;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A schedule that some communicators of equal size all run: what either fidelity is asked to time.
 *
 * @param repetitions how often each rank runs it, with no pause in between
 */
public record Run(Schedule schedule, List<Communicator> groups, int repetitions, Transport transport) {
    public Fabric fabric() {
        return transport.fabric;
    }

    public double messages() {
        return (double) schedule.messages() * repetitions * groups.size();
    }

    public int ranks() {
        return schedule.ranks() * groups.size();
    }

    /** @param flowShare see {@link Fidelity#flowShare} */
    public Timing time(double flowShare, Runnable checkpoint, @Nullable ChromeTrace trace) {
        if (flowShare == 0) {
            return RoundsFidelity.time(this, checkpoint, trace);
        }
        Timing flow = FlowFidelity.time(this, checkpoint, trace);
        return flowShare == 1 ? flow : flow.blend(flowShare, RoundsFidelity.time(this, checkpoint, null));
    }

    /** In the units of {@link Work}. */
    public double flowWork() {
        Fabric fabric = fabric();
        // When a message ends, those that shared a link with it may get new rates.
        double atPort = (double) fabric.ranksPerNode() * Math.min(schedule.fan(), Transport.sendQueue(fabric));
        double sharers = Math.min(16, atPort) * Math.pow(Math.max(1, fabric.wiring().diameter() / 6.0), 1.5);
        return 2 * messages() * sharers * (transport instanceof DeviceTransport ? 3 : 1) + 4.0 * ranks();
    }

    public double roundsWork() {
        return RoundsFidelity.visits(this) * fabric().routeCost() * (transport instanceof DeviceTransport ? 3 : 0.5);
    }
}
