package dev.dryrack.kind;

import dev.dryrack.machine.MachineType;

/** A kind of job that turns hardware {@code H} and a spec {@code S} into one point. */
public non-sealed interface Simulator<H, S> extends JobKind<S> {
    MachineType<H> machineType();

    /**
     * Checks that the model can run this, and estimates its work without doing it. It is called for every point of a
     * sweep while the user waits, so it takes microseconds. It opens every file that the point needs, which is how a
     * job comes to hold on to them.
     *
     * @throws InvalidInputException with a pointer from the request's root, such as {@code /spec/algorithm}
     */
    Work estimate(H hardware, S spec, InputFiles files);

    /**
     * Runs a point that {@link #estimate} has accepted.
     *
     * @throws InvalidInputException if only now it turns out that the model cannot run it
     */
    Outcome simulate(H hardware, S spec, Context context);
}
