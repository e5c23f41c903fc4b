package dev.dryrack.cluster.fidelity;

import dev.dryrack.cluster.collective.Group;
import dev.dryrack.cluster.collective.Phase;
import dev.dryrack.cluster.collective.Schedule;
import java.util.Arrays;

/** Where each rank stands in a schedule. */
final class Positions {
    private final Phase[] phases;
    private final int repetitions;

    private final int[] repetition;
    private final int[] phase;
    private final int[] round;
    private final int[] lastRound;
    private final int[] member;
    /** The number of the step, which is the same for all ranks that are in it. */
    private final long[] step;

    private final long[] stepsBefore;

    Positions(Schedule schedule, int repetitions) {
        this.phases = schedule.phases().toArray(Phase[]::new);
        this.repetitions = repetitions;
        int ranks = schedule.ranks();
        repetition = new int[ranks];
        phase = new int[ranks];
        round = new int[ranks];
        lastRound = new int[ranks];
        member = new int[ranks];
        step = new long[ranks];
        Arrays.fill(phase, -1);
        Arrays.fill(step, -1);
        stepsBefore = new long[phases.length + 1];
        for (int i = 0; i < phases.length; i++) {
            stepsBefore[i + 1] = stepsBefore[i] + phases[i].pattern().rounds();
        }
    }

    /** Moves the rank to the next step that it has a part in, if there is one. */
    boolean advance(int rank) {
        if (round[rank] < lastRound[rank]) {
            round[rank]++;
            step[rank]++;
            return true;
        }
        if (enterLaterPhase(rank)) {
            return true;
        }
        phase[rank] = -1;
        return ++repetition[rank] < repetitions && enterLaterPhase(rank);
    }

    private boolean enterLaterPhase(int rank) {
        for (int at = phase[rank] + 1; at < phases.length; at++) {
            int place = phases[at].group().member(rank);
            if (place == Group.ABSENT) {
                continue;
            }
            int first = phases[at].pattern().firstRound(place);
            int last = phases[at].pattern().lastRound(place);
            if (first <= last) {
                phase[rank] = at;
                member[rank] = place;
                round[rank] = first;
                lastRound[rank] = last;
                step[rank] = repetition[rank] * stepsBefore[phases.length] + stepsBefore[at] + first;
                return true;
            }
        }
        return false;
    }

    boolean hasStarted(int rank) {
        return step[rank] >= 0;
    }

    int phaseIndex(int rank) {
        return phase[rank];
    }

    Phase phase(int rank) {
        return phases[phase[rank]];
    }

    int round(int rank) {
        return round[rank];
    }

    int member(int rank) {
        return member[rank];
    }

    long step(int rank) {
        return step[rank];
    }
}
