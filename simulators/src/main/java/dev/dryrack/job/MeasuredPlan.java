package dev.dryrack.job;

import dev.dryrack.kind.JobKind;
import dev.dryrack.machine.Machine;
import dev.dryrack.schema.Binder;
import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.schema.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import tools.jackson.databind.node.ObjectNode;

/** A job that runs on a worker's real hardware. It has no machine. */
public abstract sealed class MeasuredPlan<S> extends JobPlan permits DevicePlan, ClusterPlan {
    private static final List<String> PINNED = List.of("spec.target", "spec.device");

    private final Class<S> specType;

    MeasuredPlan(JobRequest request, JobKind<?> kind, Class<S> specType, Sweep sweep) {
        super(request, kind, sweep);
        this.specType = specType;
    }

    /** Whether a request, of a kind that can be measured, has this target. */
    static boolean isAskedFor(String target, JobRequest request, Sweep sweep) {
        boolean real = Json.plain(request.spec().path("target")).strip().equalsIgnoreCase(target);
        for (String path : sweep.paths()) {
            if (PINNED.contains(path)) {
                throw new InvalidInputException(
                        "/sweep", path + " cannot be swept; submit a job for each value, and compare the jobs");
            }
            if (real && !path.startsWith("spec.")) {
                throw new InvalidInputException(
                        "/sweep", "a job on a real " + target + " has no machine, so it cannot sweep " + path);
            }
        }
        return real;
    }

    /**
     * Tries every point's spec, and says what the job's user should know.
     *
     * @throws InvalidInputException if a value is wrong, or no point can run
     */
    final List<String> warnings(IntConsumer checked, Consumer<S> requireRunnable) {
        List<InvalidInputException> refusals = new ArrayList<>();
        for (int index = 0; index < sweep().size(); index++) {
            checked.accept(index);
            S spec = spec(index);
            try {
                requireRunnable.accept(spec);
            } catch (InvalidInputException e) {
                refusals.add(Assessor.blamed(sweep(), e, index));
            }
        }
        List<String> warnings =
                Assessor.warningsOf(refusals.size(), sweep().size(), refusals.isEmpty() ? null : refusals.get(0));
        if (request().machine() != null || !request().overrides().isEmpty()) {
            warnings.add("machine and overrides have no effect on a real "
                    + (this instanceof DevicePlan ? "device" : "cluster"));
        }
        return warnings;
    }

    @Override
    public final ObjectNode resolvedSpec(int index) {
        return SweptPaths.spec(request().spec(), sweep().params(index));
    }

    @Override
    public final Optional<Machine> resolvedMachine(int index) {
        return Optional.empty();
    }

    final S spec(int index) {
        try {
            return Binder.read(specType, SweptPaths.spec(request().spec(), sweep().values(index)), "/spec");
        } catch (InvalidInputException e) {
            throw Assessor.blamed(sweep(), e, index);
        }
    }
}
