package dev.dryrack.cluster.fidelity;

import static dev.dryrack.cluster.fidelity.Messages.ARRIVED;
import static dev.dryrack.cluster.fidelity.Messages.EARLY;
import static dev.dryrack.cluster.fidelity.Messages.EXPECTED;
import static dev.dryrack.cluster.fidelity.Messages.HELD;
import static dev.dryrack.cluster.fidelity.Messages.NONE;

import dev.dryrack.cluster.collective.Pattern;
import dev.dryrack.cluster.collective.Phase;
import dev.dryrack.cluster.collective.Schedule;
import dev.dryrack.engine.ChromeTrace;
import dev.dryrack.engine.Engine;
import dev.dryrack.network.Wiring;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Times a schedule message by message. Each rank goes at its own pace, and messages share links max-min fairly.
 *
 * <p>A rank makes its next step when it gets there, and a message's row is reused once it is received. So memory
 * follows the ranks and links, and a message allocates nothing.
 */
public final class FlowFidelity {
    /** A rank holds this many eager messages for later steps. Further senders wait, as when MPI runs out of credits. */
    private static final int EAGER_CREDITS = 64;

    /** With this many messages at a node's port, re-rating all whenever one comes or goes would be most of the work. */
    private static final int CROWD = 96;

    private static final double CROWDED_TOLERANCE = 0.01;

    private static final int TRACED_RANKS = 128;

    private final Engine engine;
    private final IntConsumer onArrival = this::arrive;
    private final IntConsumer onWorkDone = this::finishWork;
    private final int ranks;
    private final Costs costs;
    private final Positions positions;
    private final Messages messages;
    private final Carrier carrier;
    private final @Nullable ChromeTrace trace;

    /** When each rank's processor is next free. */
    private final Clocks clocks;

    private final int[] outstanding;
    private final int[] creditsUsed;
    private final double[] received;
    private final double[] stepStart = new double[TRACED_RANKS];

    private FlowFidelity(Run run, @Nullable ChromeTrace trace) {
        this.trace = trace;
        engine = isCrowded(run.schedule()) ? new Engine(CROWDED_TOLERANCE) : new Engine();
        ranks = run.schedule().ranks();
        costs = run.costs();
        positions = new Positions(run.schedule(), run.repetitions());
        messages = new Messages(ranks);
        carrier = new Carrier(run, engine, messages);
        clocks = new Clocks(ranks);
        outstanding = new int[ranks];
        creditsUsed = new int[ranks];
        received = new double[ranks];
    }

    /**
     * @param checkpoint called every few thousand events; it may throw to abandon the run
     * @param trace is given the steps of the first ranks
     */
    public static Timing time(Run run, Runnable checkpoint, @Nullable ChromeTrace trace) {
        Optional<Timing> shortCut = trace == null ? LockStep.time(run, checkpoint) : Optional.empty();
        return shortCut.orElseGet(() -> new FlowFidelity(run, trace).run(run.wiring(), checkpoint));
    }

    private static boolean isCrowded(Schedule schedule) {
        return schedule.ranksPerNode() > 1 && (long) schedule.ranksPerNode() * schedule.fan() > CROWD;
    }

    private Timing run(Wiring wiring, Runnable checkpoint) {
        for (int rank = 0; rank < ranks; rank++) {
            proceed(rank);
        }
        engine.run(checkpoint);
        int slowest = 0;
        double sum = 0;
        for (int rank = 0; rank < ranks; rank++) {
            if (outstanding[rank] != 0) {
                throw new IllegalStateException("rank " + rank + " is stuck in step " + positions.step(rank));
            }
            sum += clocks.time(rank);
            slowest = clocks.time(rank) > clocks.time(slowest) ? rank : slowest;
        }
        return new Timing(
                clocks.breakdown(slowest), sum / ranks, Timing.BusiestLink.of(wiring, engine::busyTime), List.of());
    }

    /** Takes a rank whose step has ended through the next ones, until it has to wait. */
    private void proceed(int rank) {
        do {
            if (trace != null && rank < TRACED_RANKS) {
                record(trace, rank);
            }
            if (!positions.advance(rank)) {
                return;
            }
            post(rank);
        } while (outstanding[rank] == 0 && !startWork(rank));
    }

    private void post(int rank) {
        Phase phase = positions.phase(rank);
        Pattern pattern = phase.pattern();
        int round = positions.round(rank);
        int member = positions.member(rank);
        outstanding[rank] = pattern.receives(round, member);
        double receiving = messages.inbox[rank] == NONE ? 0 : openInbox(rank);
        int sends = pattern.sends(round, member);
        if (sends > 0) {
            double bytes = phase.payload().bytes(member);
            int firstRank = phase.group().firstRank(rank);
            for (int lane = 0; lane < sends; lane++) {
                send(rank, firstRank + phase.group().rank(pattern.to(round, member, lane)), bytes);
            }
        }
        clocks.spend(rank, Cause.SOFTWARE, receiving);
    }

    /** Matches what was sent before the rank got to this step, and gives its time for what is already there. */
    private double openInbox(int rank) {
        double receiving = 0;
        int message = messages.takeFromInbox(rank, positions.step(rank));
        while (message != NONE) {
            int following = messages.next[message];
            if (messages.state[message] == HELD) {
                messages.clocks.waitFor(message, clocks, rank);
                carrier.carry(message, positions.phaseIndex(rank), positions.phase(rank), onArrival);
            } else {
                creditsUsed[rank]--;
            }
            if (messages.state[message] == ARRIVED) {
                receiving += receive(rank, message);
                outstanding[rank]--;
            } else {
                messages.state[message] = EXPECTED;
            }
            message = following;
        }
        return receiving;
    }

    private void send(int rank, int to, double bytes) {
        boolean local = carrier.nodeOf(rank) == carrier.nodeOf(to);
        Channel channel = local ? costs.local() : costs.remote();
        boolean expected = positions.step(to) == positions.step(rank);
        boolean eager = channel.isEager(bytes) && (expected || creditsUsed[to] < EAGER_CREDITS);
        clocks.spend(rank, Cause.SOFTWARE, channel.sendOverhead());

        int message = messages.claim();
        messages.sender[message] = rank;
        messages.receiver[message] = to;
        messages.step[message] = positions.step(rank);
        messages.bytes[message] = bytes;
        messages.local[message] = local;
        messages.senderWaits[message] = !eager;
        messages.clocks.copy(message, clocks, rank);
        if (!eager) {
            outstanding[rank]++;
        }
        if (expected) {
            messages.state[message] = EXPECTED;
        } else if (eager) {
            creditsUsed[to]++;
            messages.putInInbox(message, EARLY);
        } else {
            messages.putInInbox(message, HELD);
            return;
        }
        carrier.carry(message, positions.phaseIndex(rank), positions.phase(rank), onArrival);
    }

    private void arrive(int message) {
        int sender = messages.sender[message];
        int receiver = messages.receiver[message];
        boolean senderWaits = messages.senderWaits[message];
        messages.clocks.advanceTo(
                message, messages.local[message] ? Cause.SHARED_MEMORY : Cause.CONTENTION, engine.now());
        if (senderWaits) {
            clocks.waitFor(sender, messages.clocks, message);
        }
        if (messages.state[message] == EXPECTED) {
            clocks.waitFor(receiver, messages.clocks, message);
            clocks.spend(receiver, Cause.SOFTWARE, receive(receiver, message));
            endOne(receiver);
        } else {
            messages.state[message] = ARRIVED;
        }
        if (senderWaits) {
            endOne(sender);
        }
    }

    /** Is done with a message, and gives the processor time that this takes. */
    private double receive(int rank, int message) {
        double bytes = messages.bytes[message];
        received[rank] += bytes;
        messages.release(message);
        return (messages.local[message] ? costs.local() : costs.remote()).receiveTime(bytes);
    }

    private void endOne(int rank) {
        if (--outstanding[rank] == 0 && !startWork(rank)) {
            proceed(rank);
        }
    }

    /** Starts what the rank's processor has left to do in this step, and says whether there is anything. */
    private boolean startWork(int rank) {
        Phase.Action action = positions.phase(rank).action();
        double bytes = received[rank];
        received[rank] = 0;
        double alone = bytes * costs.workTime(action);
        double busyFor = clocks.time(rank) - engine.now();
        if (alone > 0) {
            carrier.work(rank, bytes * Costs.passes(action), alone, busyFor > 0 ? busyFor : 0, onWorkDone);
        } else if (busyFor > 0) {
            engine.timer(busyFor, onWorkDone, rank);
        }
        return alone > 0 || busyFor > 0;
    }

    private void finishWork(int rank) {
        clocks.advanceTo(rank, Cause.COMPUTE, engine.now());
        proceed(rank);
    }

    private void record(ChromeTrace into, int rank) {
        if (positions.hasStarted(rank) && !into.isFull()) {
            Phase phase = positions.phase(rank);
            int round = positions.round(rank);
            int member = positions.member(rank);
            int sends = phase.pattern().sends(round, member);
            Map<String, ?> details = sends == 0
                    ? Map.of("step", positions.step(rank), "sends", 0)
                    : Map.of(
                            "step",
                            positions.step(rank),
                            "sends",
                            sends,
                            "bytes",
                            phase.payload().bytes(member),
                            "to",
                            phase.group().firstRank(rank)
                                    + phase.group().rank(phase.pattern().to(round, member, 0)));
            into.span(
                    "node " + carrier.nodeOf(rank),
                    "rank " + rank,
                    phase.name(),
                    stepStart[rank],
                    engine.now(),
                    details);
        }
        stepStart[rank] = engine.now();
    }
}
