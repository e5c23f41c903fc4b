package dev.dryrack.cluster.fidelity;

import dev.dryrack.cluster.collective.Group;
import dev.dryrack.cluster.collective.Pattern;
import dev.dryrack.cluster.collective.Phase;
import dev.dryrack.cluster.collective.Schedule;

/**
 * When each rank is done, at rounds fidelity: at the end of the last step in which it has to wait, plus its own time
 * for any eager sends after that.
 *
 * @param phaseStarts when each phase starts, and when the last one ends
 * @param phaseWork how much of each phase is the receivers' reducing and copying, which a sender does not wait for
 */
record Finishes(Run run, double[] phaseStarts, double[] phaseWork) {
    double mean() {
        Schedule schedule = run.schedule();
        int phases = schedule.phases().size();
        if (phases == 0 || allWait(schedule.phases().get(phases - 1))) {
            return phaseStarts[phases];
        }
        double sum = 0;
        for (int rank = 0; rank < schedule.ranks(); rank++) {
            sum += Math.min(of(rank), phaseStarts[phases]);
        }
        return sum / schedule.ranks();
    }

    private static boolean allWait(Phase phase) {
        return phase.pattern().involvesAll()
                && phase.group().size() == phase.group().span();
    }

    private double of(int rank) {
        double sending = 0;
        for (int i = phaseStarts.length - 2; i >= 0; i--) {
            Phase phase = run.schedule().phases().get(i);
            Pattern pattern = phase.pattern();
            int member = phase.group().member(rank);
            int lastRound = member == Group.ABSENT ? -1 : pattern.lastRound(member);
            if (lastRound < 0) {
                continue;
            }
            if (pattern.rounds() == 1 && pattern.receives(0, member) == 0) {
                int sends = pattern.sends(0, member);
                Channel channel = channel(phase, member, pattern.to(0, member, sends - 1));
                if (channel.isEager(phase.payload().bytes(member))) {
                    sending += sends * channel.sendOverhead();
                    continue;
                }
                return phaseStarts[i + 1] - phaseWork[i] + sending;
            }
            double fraction = (lastRound + 1.0) / pattern.rounds();
            return phaseStarts[i] + fraction * (phaseStarts[i + 1] - phaseStarts[i]) + sending;
        }
        return sending;
    }

    private Channel channel(Phase phase, int from, int to) {
        int perNode = run.schedule().ranksPerNode();
        boolean local = phase.group().rank(from) / perNode == phase.group().rank(to) / perNode;
        return local ? run.costs().local() : run.costs().remote();
    }
}
