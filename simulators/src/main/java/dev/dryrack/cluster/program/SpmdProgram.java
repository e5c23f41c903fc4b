package dev.dryrack.cluster.program;

import static java.util.Objects.requireNonNull;

import dev.dryrack.cluster.fabric.Cause;
import dev.dryrack.cluster.fabric.Communicator;
import dev.dryrack.cluster.fabric.Fabric;
import dev.dryrack.cluster.fabric.Loads;
import dev.dryrack.cluster.hardware.Noise;
import dev.dryrack.cluster.mpi.Fidelity;
import dev.dryrack.engine.ChromeTrace;
import dev.dryrack.kind.Work;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Steps that every rank runs, timed at either fidelity.
 *
 * <p>At flow fidelity it is a program with all the ranks. At rounds, one rank stands for all: each step is costed by
 * itself and becomes a flow, so steps that run at once still share the links, but no rank runs ahead of another.
 */
public final class SpmdProgram {
    /** The most that {@code auto} lets flow fidelity cost: some tenths of a second. */
    private static final double AFFORDABLE_FLOW = 1 << 23;

    /** The work of starting and ending an operation. */
    private static final double OPERATION_WORK = 3;

    private static final int TRACED_ITERATIONS = 8;

    /**
     * @param after the numbers of the steps that it waits for
     * @param communication null if it computes
     */
    public record Step(
            String name,
            List<Integer> after,
            double computeTime,
            @Nullable Communication communication) {}

    private final Fabric fabric;
    private final List<Step> steps;
    private final int iterations;
    private final double flowWork;
    private final double flowShare;
    private final IdentityHashMap<Communication, Communication.Folded> folded = new IdentityHashMap<>();

    /** @param steps form no cycle, and have names of their own */
    public SpmdProgram(Fabric fabric, List<Step> steps, int iterations, Fidelity fidelity) {
        this.fabric = fabric;
        this.steps = steps;
        this.iterations = iterations;
        long operations = (long) fabric.ranks() * steps.size();
        flowWork = iterations
                * (OPERATION_WORK * (double) operations
                        + communications().mapToDouble(Communication::flowWork).sum());
        long atOnce = Math.max(
                operations / 4,
                communications().mapToLong(Communication::messagesAtOnce).max().orElse(0));
        flowShare = fidelity.flowShare(fabric.cluster(), flowWork, AFFORDABLE_FLOW, atOnce);
    }

    private Stream<Communication> communications() {
        return steps.stream().flatMap(step -> Stream.ofNullable(step.communication));
    }

    public double flowShare() {
        return flowShare;
    }

    public Work work() {
        double folding = communications()
                .distinct()
                .mapToDouble(Communication::foldingWork)
                .sum();
        return new Work(
                500 + 2 * folding + (flowShare > 0 ? flowWork : 0),
                () -> flowShare == 1
                        ? "every message of every iteration at flow fidelity; use rounds, or fewer iterations"
                        : "the steps of " + fabric.ranks() + " ranks; use fewer");
    }

    /** A step's communication when it is alone. */
    public Communication.Folded alone(Communication communication, Runnable checkpoint) {
        return folded.computeIfAbsent(communication, unknown -> communication.folded(checkpoint));
    }

    /** For all iterations. */
    public RankProfile time(Runnable checkpoint) {
        RankProfile profile = flowShare > 0 ? allRanks(iterations, checkpoint, null) : null;
        if (flowShare < 1) {
            RankProfile rounds = oneRank(1, checkpoint, null).times(iterations);
            profile = profile == null ? rounds : profile.blend(flowShare, rounds);
        }
        Noise noise = fabric.cluster().noise();
        long inTurn = communications().mapToLong(Communication::steps).sum();
        double delay = noise == null
                ? 0
                : noise.delay(fabric.ranks(), inTurn, requireNonNull(profile).time() / iterations);
        return delay > 0
                ? requireNonNull(profile).delayed(Cause.NOISE.label(), delay * iterations)
                : requireNonNull(profile);
    }

    /** How long the busiest link needs for all iterations. */
    public Optional<Loads.Load> busiestLink(RankProfile profile) {
        return profile.loads()
                .busiest()
                .map(load -> new Loads.Load(load.link(), load.busyTime() * (flowShare > 0 ? 1 : iterations)));
    }

    /** The first iterations. */
    public byte[] trace(Runnable checkpoint) {
        ChromeTrace trace = new ChromeTrace();
        if (Fidelity.of(flowShare) == Fidelity.FLOW) {
            allRanks(Math.min(TRACED_ITERATIONS, iterations), checkpoint, trace);
        } else {
            oneRank(Math.min(TRACED_ITERATIONS, iterations), checkpoint, trace);
        }
        return trace.toJson();
    }

    private RankProfile oneRank(int count, Runnable checkpoint, @Nullable ChromeTrace trace) {
        Program program = new Program(1);
        for (Step step : steps) {
            int label = program.label(step.name, step.name);
            if (step.communication == null) {
                program.compute(0, label, step.computeTime);
            } else {
                program.join(
                        0,
                        label,
                        program.call(new Exchange.Whole(
                                alone(step.communication, checkpoint).flow(), 1)),
                        0);
            }
        }
        for (int i = 0; i < steps.size(); i++) {
            for (int earlier : steps.get(i).after) {
                program.after(i, earlier);
            }
        }
        return new Execution(program, fabric)
                .iterations(count)
                .traced(trace, rank -> "all ranks")
                .run(checkpoint);
    }

    private RankProfile allRanks(int count, Runnable checkpoint, @Nullable ChromeTrace trace) {
        Program program = new Program(fabric.ranks());
        int[][] operations = new int[steps.size()][fabric.ranks()];
        for (int i = 0; i < steps.size(); i++) {
            Step step = steps.get(i);
            int label = program.label(step.name, step.name);
            if (step.communication == null) {
                Arrays.setAll(operations[i], rank -> program.compute(rank, label, step.computeTime));
                continue;
            }
            for (Communicator group : step.communication.groups()) {
                int call = program.call(step.communication.exchange(group, checkpoint));
                for (int member = 0; member < group.size(); member++) {
                    operations[i][group.rank(member)] = program.join(group.rank(member), label, call, member);
                }
            }
        }
        for (int i = 0; i < steps.size(); i++) {
            for (int earlier : steps.get(i).after) {
                for (int rank = 0; rank < fabric.ranks(); rank++) {
                    program.after(operations[i][rank], operations[earlier][rank]);
                }
            }
        }
        return new Execution(program, fabric)
                .iterations(count)
                .traced(trace, rank -> "rank " + rank)
                .run(checkpoint);
    }
}
