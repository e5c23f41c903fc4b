package dev.dryrack.cluster.mpi;

import dev.dryrack.cluster.collective.Group;
import dev.dryrack.cluster.collective.Pattern;
import dev.dryrack.cluster.collective.Phase;
import dev.dryrack.cluster.fabric.Cause;
import dev.dryrack.cluster.fabric.Communicator;
import dev.dryrack.cluster.fabric.Fabric;
import dev.dryrack.cluster.fabric.Timing;
import dev.dryrack.engine.ChromeTrace;
import dev.dryrack.network.Symmetry;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntConsumer;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One communicator going through a schedule message by message. Each rank goes at its own pace, and makes its next step
 * when it gets there. So memory follows the ranks and links, however many messages there are.
 *
 * <p>Where all ranks only send fixed distances round a circle, and the fabric looks the same after a shift by p ranks,
 * rank r + p does just what rank r does. Then only the first p are run, and they stand in for each other's partners.
 */
public final class FlowFidelity {
    private static final int TRACED_RANKS = 128;

    private final ProgressEngine progress;
    private final Run run;
    private final Communicator communicator;
    private final IntConsumer done;
    private final @Nullable ChromeTrace trace;
    private final Phase[] phases;
    private final Fan[] fans;
    private final double[] slowdowns;
    private final double[] workTimes;
    private final long[] stepsBefore;
    private final Member[] members;

    /** @param done is handed each member that has ended */
    public FlowFidelity(ProgressEngine progress, Run run, Communicator communicator, IntConsumer done) {
        this(progress, run, communicator, communicator.size(), done, null);
    }

    /** @param period how many of the members are run */
    private FlowFidelity(
            ProgressEngine progress,
            Run run,
            Communicator communicator,
            int period,
            IntConsumer done,
            @Nullable ChromeTrace trace) {
        this.progress = progress;
        this.run = run;
        this.communicator = communicator;
        this.done = done;
        this.trace = trace;
        phases = run.schedule().phases().toArray(Phase[]::new);
        fans = new Fan[phases.length];
        slowdowns = new double[phases.length];
        workTimes = new double[phases.length];
        stepsBefore = new long[phases.length + 1];
        for (int i = 0; i < phases.length; i++) {
            fans[i] = Fan.of(phases[i].pattern());
            slowdowns[i] = run.transport().slowdown(run.schedule(), phases[i]);
            workTimes[i] = run.transport().workTime(phases[i]);
            stepsBefore[i + 1] = stepsBefore[i] + phases[i].pattern().rounds();
        }
        members = new Member[period];
        Arrays.setAll(members, Member::new);
    }

    /**
     * Times a run that is alone on the fabric.
     *
     * @param checkpoint called every few thousand events; it may throw to abandon the run
     * @param trace is given the steps of the first ranks
     */
    static Timing time(Run run, Runnable checkpoint, @Nullable ChromeTrace trace) {
        Optional<Timing> shortCut = trace == null ? LockStep.time(run, checkpoint) : Optional.empty();
        return shortCut.orElseGet(() -> byEvents(run, checkpoint, trace));
    }

    private static Timing byEvents(Run run, Runnable checkpoint, @Nullable ChromeTrace trace) {
        Optional<Symmetry> symmetry = trace == null ? symmetry(run) : Optional.empty();
        int period = symmetry.map(shift -> shift.period() * run.fabric().ranksPerNode())
                .orElse(run.schedule().ranks());
        ProgressEngine progress = new ProgressEngine(
                run.fabric(),
                run.schedule().fan(),
                symmetry.map(Symmetry::representative).orElse(IntUnaryOperator.identity()));
        if (trace == null && takesTurnsAtPorts(run)) {
            progress.transfers().setPortsAside();
        }
        List<Member> all = new ArrayList<>();
        for (Communicator group : run.groups()) {
            all.addAll(List.of(new FlowFidelity(progress, run, group, period, member -> {}, trace).members));
        }
        all.forEach(Member::proceed);
        progress.transfers().engine().run(checkpoint);

        Member slowest = all.get(0);
        double sum = 0;
        for (Member member : all) {
            if (member.outstanding != 0) {
                throw new IllegalStateException("rank " + member.rank + " is stuck in step " + member.step);
            }
            sum += member.time();
            slowest = member.time() > slowest.time() ? member : slowest;
        }
        return new Timing(
                slowest.breakdown(), sum / all.size(), progress.transfers().loads(), List.of());
    }

    /** A node's only rank that sends and receives one message at a time, and waits for each, has its port to itself. */
    private static boolean takesTurnsAtPorts(Run run) {
        return run.fabric().ranksPerNode() == 1
                && run.schedule().fan() == 1
                && run.transport() instanceof HostTransport host
                && run.schedule().phases().stream()
                        .allMatch(phase -> host.isRendezvous(phase.payload().blockBytes()));
    }

    /** A port takes messages that are posted together in the order of their ranks, which no shift keeps. */
    static Optional<Symmetry> symmetry(Run run) {
        Fabric fabric = run.fabric();
        boolean circular = run.schedule().phases().stream()
                .allMatch(phase -> phase.pattern().isCirculant()
                        && phase.group().size() == fabric.ranks()
                        && phase.payload().isEven());
        return circular
                        && run.schedule().ranks() == fabric.ranks()
                        && run.transport() instanceof HostTransport
                        && Transport.messageGap(fabric) == 0
                ? fabric.symmetry()
                : Optional.empty();
    }

    /** A member calls the collective, and spends this long before its first step. */
    public void enter(int member, double callOverhead) {
        Member entering = members[member];
        entering.advanceTo(Cause.COMPUTE, progress.now());
        entering.spend(Cause.SOFTWARE, callOverhead);
        if (progress.finishPosting(entering, 0)) {
            entering.proceed();
        }
    }

    /** A rank, and where it stands in the schedule. */
    private final class Member extends Request {
        private final int index;
        private final Mailbox mailbox = new Mailbox(rank);
        private int repetition;
        private int phase = -1;
        private int round;
        private int lastRound;

        /** Its number in the phase's group. */
        private int place;

        /** The number of the step, which is the same for all members that are in it, and tags its messages. */
        private long step = -1;

        private double stepStart;

        Member(int index) {
            super(communicator.rank(index), run.transport());
            this.index = index;
        }

        @Override
        void complete() {
            proceed();
        }

        /** Goes through the next steps, until it has to wait. */
        void proceed() {
            do {
                if (trace != null && rank < TRACED_RANKS) {
                    record(trace);
                }
                if (!advance()) {
                    done.accept(index);
                    return;
                }
            } while (post());
        }

        private boolean post() {
            Phase current = phases[phase];
            Pattern pattern = current.pattern();
            action = current.action();
            workTime = workTimes[phase];
            double receiving = progress.receive(this, mailbox, ANY, step, pattern.receives(round, place));
            int sends = pattern.sends(round, place);
            if (sends > 0) {
                double bytes = current.payload().bytes(place);
                for (int lane = 0; lane < sends; lane++) {
                    int to = partner(lane);
                    Mailbox theirs = members[to < members.length ? to : to % members.length].mailbox;
                    progress.send(
                            this,
                            theirs,
                            communicator.rank(to),
                            step,
                            bytes * pattern.scale(lane),
                            slowdowns[phase],
                            fans[phase],
                            true);
                }
            }
            return progress.finishPosting(this, receiving);
        }

        private int partner(int lane) {
            Group group = phases[phase].group();
            return group.firstRank(index) + group.rank(phases[phase].pattern().to(round, place, lane));
        }

        /** Moves to the next step that it has a part in, if there is one. */
        private boolean advance() {
            if (round < lastRound) {
                round++;
                step++;
                return true;
            }
            if (enterLaterPhase()) {
                return true;
            }
            phase = -1;
            return ++repetition < run.repetitions() && enterLaterPhase();
        }

        private boolean enterLaterPhase() {
            for (int at = phase + 1; at < phases.length; at++) {
                Pattern pattern = phases[at].pattern();
                int member = phases[at].group().member(index);
                if (member == Group.ABSENT) {
                    continue;
                }
                round = pattern.firstRound(member);
                lastRound = pattern.lastRound(member);
                if (round <= lastRound) {
                    phase = at;
                    place = member;
                    step = repetition * stepsBefore[phases.length] + stepsBefore[at] + round;
                    return true;
                }
            }
            return false;
        }

        private void record(ChromeTrace into) {
            if (step >= 0 && !into.isFull()) {
                Phase current = phases[phase];
                int sends = current.pattern().sends(round, place);
                Map<String, ?> details = sends == 0
                        ? Map.of("step", step, "sends", 0)
                        : Map.of(
                                "step",
                                step,
                                "sends",
                                sends,
                                "bytes",
                                current.payload().bytes(place),
                                "to",
                                communicator.rank(partner(0)));
                into.span(
                        "node " + run.fabric().nodeOf(rank),
                        "rank " + rank,
                        current.name(),
                        stepStart,
                        progress.now(),
                        details);
            }
            stepStart = progress.now();
        }
    }
}
