package dev.dryrack.cluster.mpi;

import dev.dryrack.cluster.collective.Pattern;
import dev.dryrack.cluster.collective.Phase;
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

    /** What events need for all its messages, in the units of {@link Work}. It grows smoothly with the ranks. */
    public double flowWork() {
        Fabric fabric = fabric();
        // When a message ends, those that shared a link with it get new rates, and so may their neighbours.
        // With no library's overheads to stagger them, many end together and share that cost.
        double exponent = fabric.cluster().mpi() == null ? 0.25 : 0.5;
        double work = 2.0 * ranks();
        for (Phase phase : schedule.phases()) {
            Pattern pattern = phase.pattern();
            boolean allAtOnce = pattern.involvesAll() || pattern.rounds() > 1;
            double length = Math.max(1, hops(phase) / 4);
            // The routes of one round overlap too, but it takes several for their messages to drift apart.
            double drifted = pattern.rounds() > 1 || pattern.fanOut() > 1 ? length : 1;
            double crowd =
                    allAtOnce && !pattern.isRing() ? drifted * schedule.membersPerNode(phase) * pattern.fanOut() : 1;
            // A ring's messages share no link of the network, but they do share their node's memory.
            crowd = pattern.isRing() && fabric.cluster().node() != null ? schedule.membersPerNode(phase) : crowd;
            // Empty messages are gone before others come to share with them.
            crowd = phase.payload().blockBytes() == 0 ? 1 : crowd;
            // Messages from near and far reach a hub one by one, and each changes the rates of all that are under way.
            crowd = Math.max(crowd, Math.min(pattern.fanIn(), length * fabric.ranksPerNode()));
            work += 3.0
                    * (double) schedule.messages(phase)
                    * length
                    * Math.pow(crowd, exponent)
                    * repetitions
                    * groups.size();
        }
        return work * (transport instanceof DeviceTransport ? 2 : 1);
    }

    /** About how many links a phase's messages cross: no more than the nodes between the two ends of one of them. */
    double hops(Phase phase) {
        Pattern pattern = phase.pattern();
        int round = pattern.rounds() / 2;
        int sender = pattern.nextSender(round, 0);
        if (Math.max(pattern.fanIn(), pattern.fanOut()) > 1
                || sender >= phase.group().size()) {
            return fabric().typicalHops();
        }
        int apart = Math.abs(phase.group().rank(sender) - phase.group().rank(pattern.to(round, sender, 0)));
        return pattern.isRing() ? 1 : Math.min(fabric().typicalHops(), 4.0 + (double) apart / fabric().ranksPerNode());
    }

    /** The same, less what the short cuts save where it runs alone. */
    double flowWorkAlone() {
        double folded = FlowFidelity.symmetry(this)
                .map(shift -> (double) shift.period() / fabric().nodes())
                .orElse(1.0);
        double byEvents = flowWork() * folded / (LockStep.mayApply(this) ? 2 : 1) + ranks() / 2.0;
        return LockStep.certainRoutes(this).orElse(2 * byEvents) / 2;
    }

    public double roundsWork() {
        return RoundsFidelity.work(this);
    }
}
