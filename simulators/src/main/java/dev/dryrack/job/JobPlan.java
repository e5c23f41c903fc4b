package dev.dryrack.job;

import dev.dryrack.analysis.accuracy.ModelError;
import dev.dryrack.kind.Analysis;
import dev.dryrack.kind.InputFiles;
import dev.dryrack.kind.Inquiry;
import dev.dryrack.kind.JobKind;
import dev.dryrack.kind.Launchable;
import dev.dryrack.kind.Measurable;
import dev.dryrack.kind.Metric;
import dev.dryrack.kind.Simulator;
import dev.dryrack.machine.Machine;
import dev.dryrack.machine.MachineLibrary;
import dev.dryrack.registry.Kinds;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * A request made ready to run. Its points are simulated, measured on a worker's hardware, or drawn from other jobs.
 *
 * <pre>{@code
 * JobPlan plan = JobPlan.of(Json.parse(text));
 * plan.assess(WorkLimits.DEFAULT, InputFiles.NONE);
 * Point first = plan.simulated().run(0, Context.PLAIN).point();
 * }</pre>
 */
public abstract sealed class JobPlan permits SimulatedPlan, MeasuredPlan, AnalysisPlan, InquiryPlan {
    private final JobRequest request;
    private final Sweep sweep;
    final Requirements requirements;

    JobPlan(JobRequest request, JobKind<?> kind, Sweep sweep) {
        this.request = request;
        this.sweep = sweep;
        this.requirements = new Requirements(request.require(), kind.metricsWithPrices());
        if (request.goal() != null) {
            request.goal().validate(kind.metricsWithPrices(), sweep);
        }
    }

    /** A plan on catalogue machines, within the default number of points. */
    public static JobPlan of(JsonNode request) {
        Kinds kinds = Kinds.standard();
        return of(JobRequest.fromJson(request), kinds, kinds.catalogue(), WorkLimits.DEFAULT.points());
    }

    /** @throws InvalidInputException if the kind, the sweep or the requirements are wrong */
    public static JobPlan of(JobRequest request, Kinds kinds, MachineLibrary library, int maxPoints) {
        JobKind<?> kind = kinds.require(request.kind());
        Sweep sweep = new Sweep(request.sweep(), maxPoints);
        if (kind instanceof Measurable<?> measurable && MeasuredPlan.isAskedFor("device", request, sweep)) {
            return new DevicePlan<>(request, kind, measurable, sweep);
        }
        if (kind instanceof Launchable<?> launchable && MeasuredPlan.isAskedFor("cluster", request, sweep)) {
            return new ClusterPlan<>(request, kind, launchable, sweep);
        }
        if (kind instanceof Inquiry<?> inquiry) {
            return new InquiryPlan<>(request, inquiry, sweep, kinds.catalogue());
        }
        var machines = new JobMachines(request, kind, kinds.catalogue(), library);
        return kind instanceof Analysis<?> analysis
                ? new AnalysisPlan<>(request, analysis, sweep, machines)
                : new SimulatedPlan(request, (Simulator<?, ?>) kind, sweep, machines);
    }

    public final JobRequest request() {
        return request;
    }

    public final Sweep sweep() {
        return sweep;
    }

    /**
     * This plan, as one that runs with no server.
     *
     * @throws InvalidInputException if it needs one
     */
    public abstract SimulatedPlan simulated();

    /**
     * Checks every point of a job that runs with no server, and estimates its work.
     *
     * @throws InvalidInputException if a value is wrong, no point could run, or a limit is passed
     */
    public final Assessment assess(WorkLimits limits, InputFiles files) {
        return simulated().assess(limits, files, checked -> {});
    }

    /** A point's spec, with its swept values put in. */
    public abstract ObjectNode resolvedSpec(int index);

    /** A point's machine with its overrides applied, if the job has one. */
    public abstract Optional<Machine> resolvedMachine(int index);

    /** A point that ended with an error. */
    public final Evaluation failed(int index, String error) {
        return Evaluation.failed(
                index, sweep.params(index), error, !request.require().isEmpty());
    }

    /** How far the numbers of a point that has run may be from the truth. */
    public ModelError errorOf(int index) {
        return ModelError.OF_MEASUREMENTS;
    }

    /**
     * A summary with the answer to the job's goal added, if it has one.
     *
     * @param metrics those that the points have, the main one first
     */
    public final @Nullable ObjectNode withAnswer(
            @Nullable ObjectNode summary, Map<String, Metric> metrics, Iterable<Point> points) {
        Goal goal = request.goal();
        return goal == null
                ? summary
                : new Decider(this, goal, metrics).decide(points).addedTo(summary);
    }
}
