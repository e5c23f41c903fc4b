package dev.dryrack.cluster.fidelity;

import dev.dryrack.cluster.collective.Schedule;
import dev.dryrack.network.Wiring;

/**
 * What either fidelity is asked to time.
 *
 * @param repetitions how often each rank runs the schedule, with no pause in between
 */
public record Run(Schedule schedule, int repetitions, Wiring wiring, Costs costs) {
    public double messages() {
        return (double) schedule.messages() * repetitions;
    }
}
