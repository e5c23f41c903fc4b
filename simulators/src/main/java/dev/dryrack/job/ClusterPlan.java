package dev.dryrack.job;

import dev.dryrack.kind.Capability;
import dev.dryrack.kind.JobKind;
import dev.dryrack.kind.Launchable;
import dev.dryrack.schema.InvalidInputException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntConsumer;

/** A job for real nodes, which a worker's MPI launcher starts point by point. */
public final class ClusterPlan<S> extends MeasuredPlan<S> {
    private final Launchable<S> kind;

    ClusterPlan(JobRequest request, JobKind<?> kind, Launchable<S> launchable, Sweep sweep) {
        super(request, kind, launchable.specType(), sweep);
        this.kind = launchable;
    }

    @Override
    public SimulatedPlan simulated() {
        throw new InvalidInputException(
                "/spec/target",
                "a job on a real cluster needs a server: start `dryrack serve` with DRYRACK_MPI_LAUNCHER set, and use"
                        + " `dryrack submit`. `dryrack measure` needs none");
    }

    /**
     * @param offered whether any worker has a launcher
     * @param checked told how many points have been checked, after each; it may throw to end the assessment
     * @throws InvalidInputException if a value is wrong, or nothing can run it
     */
    public Assessment assess(boolean offered, IntConsumer checked) {
        List<String> warnings = warnings(checked, kind::launch);
        if (!offered) {
            throw new InvalidInputException(
                    "/spec/target",
                    "no worker can start MPI jobs. On a host that can, set DRYRACK_DATABASE, set DRYRACK_MPI_LAUNCHER to"
                            + " mpirun or srun with its options, and run `dryrack worker`. If one was started so, its"
                            + " log says why it could not build the benchmark");
        }
        return new Assessment(sweep().size(), 0, warnings, Map.of(), Set.of(), Capability.CLUSTER);
    }

    /** @throws InvalidInputException if the benchmark cannot run the point */
    public Evaluation run(int index, Function<Launchable.Launch, Launchable.Report> launcher) {
        return Evaluation.of(
                index, sweep().params(index), kind.measure(spec(index), launcher), List.of(), requirements);
    }
}
