package dev.dryrack.cluster.program;

import static java.util.Objects.requireNonNull;

import com.carrotsearch.hppc.IntArrayDeque;
import com.carrotsearch.hppc.LongObjectHashMap;
import dev.dryrack.cluster.fabric.Fabric;
import dev.dryrack.cluster.fabric.Flow;
import dev.dryrack.cluster.mpi.FlowFidelity;
import dev.dryrack.cluster.mpi.ProgressEngine;
import dev.dryrack.cluster.mpi.SingleMessages;
import dev.dryrack.cluster.mpi.Transport;
import dev.dryrack.engine.ChromeTrace;
import dev.dryrack.engine.Engine;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Runs a {@link Program} on a fabric, as events. */
public final class Execution {
    private static final int OPERATIONS_BETWEEN_CHECKPOINTS = 1 << 14;

    // An operation's state, besides the number of dependencies that it still waits for.
    private static final int RUNNING = -1;
    private static final int ENDED = -2;

    /** Is told when each operation ends. */
    @FunctionalInterface
    public interface Observer {
        void ended(int operation, double time);
    }

    private final Program program;
    private final Fabric fabric;
    private int iterations = 1;
    private @Nullable Transport transport;
    private @Nullable Timeline timeline;
    private @Nullable Observer observer;

    public Execution(Program program, Fabric fabric) {
        this.program = program;
        this.fabric = fabric;
    }

    /** A rank starts its operations again when all of them have ended. */
    public Execution iterations(int count) {
        iterations = count;
        return this;
    }

    /** What carries the program's own sends and receives, if it has any. */
    public Execution transport(Transport forSingleMessages) {
        transport = forSingleMessages;
        return this;
    }

    public Execution observed(@Nullable Observer by) {
        observer = by;
        return this;
    }

    public Execution traced(@Nullable ChromeTrace trace, IntFunction<String> rankName) {
        timeline = trace == null ? null : new Timeline(trace, rankName);
        return this;
    }

    /**
     * @param checkpoint called every few thousand events; it may throw to abandon the run
     * @throws StuckException if the program deadlocks, or leaves a message unmatched
     */
    public RankProfile run(Runnable checkpoint) {
        return new Events(checkpoint).run();
    }

    /** One call of an exchange in one iteration, from its first member's coming until its last has left. */
    private static final class Meeting {
        final int[] operations;

        @Nullable
        FlowFidelity steps;

        int joined;

        Meeting(int members) {
            operations = new int[members];
        }
    }

    private final class Events {
        private final Runnable checkpoint;
        private final ProgressEngine progress;
        private final Engine engine;
        private final UnaryOperator<Flow> folding;
        private final @Nullable SingleMessages messages;
        private final IntConsumer onDependencyMet = this::meetDependency;
        private final IntConsumer onEnd = this::endAndGoOn;

        // For each operation.
        private final int[] state = new int[program.operations()];
        private final double[] startedAt = new double[program.operations()];

        // For each rank. Its first operations are those that depend on nothing.
        private final RankLedger[] ledgers = new RankLedger[program.ranks()];
        private final int[] operationCount = new int[program.ranks()];
        private final int[] unfinished = new int[program.ranks()];
        private final int[] iteration = new int[program.ranks()];
        private final int[][] operationsOf = new int[program.ranks()][];
        private final double[][] timeByLabel = new double[program.ranks()][];

        private final List<String> categories = program.labels().stream()
                .map(Program.Label::category)
                .distinct()
                .toList();
        private final int[] categoryOf = program.labels().stream()
                .mapToInt(label -> categories.indexOf(label.category()))
                .toArray();

        private final LongObjectHashMap<Meeting> meetings = new LongObjectHashMap<>();

        /** For each lane in use, who waits for it. */
        private final LongObjectHashMap<IntArrayDeque> lanes = new LongObjectHashMap<>();

        /** Of those that are ready together, the one that was added first starts first. */
        private final IntHeap ready = new IntHeap();

        private boolean starting;
        private long started;

        Events(Runnable checkpoint) {
            this.checkpoint = checkpoint;
            int fan = program.hasSingleMessages() ? 4 : 1;
            List<Flow> flows = new ArrayList<>();
            Set<Exchange> seen = Collections.newSetFromMap(new IdentityHashMap<>());
            for (Exchange exchange : program.calls()) {
                if (seen.add(exchange) && exchange instanceof Exchange.Whole whole) {
                    flows.add(whole.flow());
                } else if (exchange instanceof Exchange.Stepwise stepwise) {
                    fan = Math.max(fan, stepwise.run().schedule().fan());
                }
            }
            boolean onlyFlows = flows.size() == seen.size() && !program.hasSingleMessages();
            folding = onlyFlows ? Flow.folding(fabric, flows) : UnaryOperator.identity();
            progress = new ProgressEngine(fabric, onlyFlows ? 0 : fan);
            engine = progress.transfers().engine();
            messages =
                    transport == null ? null : new SingleMessages(progress, transport, program::takesWildcards, onEnd);
        }

        RankProfile run() {
            Arrays.setAll(ledgers, rank -> new RankLedger(categories.size()));
            for (int operation = 0; operation < state.length; operation++) {
                operationCount[program.rankOf(operation)]++;
            }
            // A long trace has too many names to sum by rank, and one iteration needs no list to start again from.
            boolean fewLabels = (long) program.ranks() * program.labels().size() <= 4L * program.operations();
            Arrays.setAll(
                    timeByLabel, rank -> new double[fewLabels ? program.labels().size() : 0]);
            Arrays.setAll(operationsOf, rank -> new int[iterations > 1 ? operationCount[rank] : 0]);
            for (int operation = 0; operation < state.length; operation++) {
                int rank = program.rankOf(operation);
                if (iterations > 1) {
                    operationsOf[rank][unfinished[rank]] = operation;
                }
                arm(operation);
            }
            startReady();
            engine.run(checkpoint);
            requireEnded();
            return profile();
        }

        private void arm(int operation) {
            unfinished[program.rankOf(operation)]++;
            state[operation] = program.dependencies(operation) + 1;
            meetDependency(operation);
        }

        private void meetDependency(int operation) {
            if (--state[operation] > 0) {
                return;
            }
            if (program.laneOf(operation) == 0) {
                ready.add(operation);
            } else if (lanes.containsKey(lane(operation))) {
                lanes.get(lane(operation)).addLast(operation);
            } else {
                lanes.put(lane(operation), new IntArrayDeque(1));
                ready.add(operation);
            }
        }

        private long lane(int operation) {
            return (long) program.rankOf(operation) * Program.MAX_LANES + program.laneOf(operation);
        }

        /** An operation may end as it starts, and so make others ready. They wait for this loop, not on the stack. */
        private void startReady() {
            if (starting) {
                return;
            }
            starting = true;
            while (!ready.isEmpty()) {
                if (++started % OPERATIONS_BETWEEN_CHECKPOINTS == 0) {
                    checkpoint.run();
                }
                start(ready.remove());
            }
            starting = false;
        }

        private void start(int operation) {
            int rank = program.rankOf(operation);
            Program.Type type = program.type(operation);
            state[operation] = RUNNING;
            startedAt[operation] = engine.now();
            program.forEachFollower(operation, true, onDependencyMet);
            boolean timed = type == Program.Type.COMPUTE || type == Program.Type.PAUSE;
            if (timed && program.amount(operation) == 0) {
                release(operation);
                return;
            }
            if (type != Program.Type.PAUSE) {
                ledgers[rank].started(timed, engine.now());
            }
            int peer = program.peerOrCall(operation);
            int tag = program.tagOrMember(operation);
            switch (type) {
                case COMPUTE, PAUSE -> engine.timer(program.amount(operation), onEnd, operation);
                case SEND -> requireNonNull(messages).send(rank, peer, tag, program.amount(operation), operation);
                case RECEIVE -> requireNonNull(messages).receive(peer, rank, tag, operation);
                case JOIN -> join(operation, peer, tag);
            }
        }

        private void join(int operation, int call, int member) {
            Exchange exchange = program.calls().get(call);
            long key = (long) iteration[program.rankOf(operation)]
                            * program.calls().size()
                    + call;
            Meeting meeting = meetings.containsKey(key) ? meetings.get(key) : new Meeting(exchange.members());
            meeting.operations[member] = operation;
            if (++meeting.joined == exchange.members()) {
                meetings.remove(key);
            } else if (meeting.joined == 1) {
                meetings.put(key, meeting);
            }
            if (exchange instanceof Exchange.Stepwise stepwise) {
                if (meeting.steps == null) {
                    IntConsumer leave = leaving -> endAndGoOn(meeting.operations[leaving]);
                    meeting.steps = new FlowFidelity(progress, stepwise.run(), stepwise.communicator(), leave);
                }
                meeting.steps.enter(member, stepwise.callOverhead());
            } else if (meeting.joined == exchange.members()) {
                double begun = engine.now();
                progress.transfers().start(folding.apply(((Exchange.Whole) exchange).flow()), () -> {
                    for (int each : meeting.operations) {
                        end(each, begun);
                    }
                    startReady();
                });
            }
        }

        private void endAndGoOn(int operation) {
            end(operation, startedAt[operation]);
            startReady();
        }

        private void end(int operation, double begun) {
            int rank = program.rankOf(operation);
            int label = program.labelOf(operation);
            Program.Type type = program.type(operation);
            switch (type) {
                case COMPUTE -> ledgers[rank].computed(engine.now());
                case PAUSE -> ledgers[rank].passTime(engine.now());
                case SEND, RECEIVE, JOIN ->
                    ledgers[rank].communicated(categoryOf[label], startedAt[operation], begun, engine.now());
            }
            if (timeByLabel[rank].length > 0) {
                timeByLabel[rank][label] += engine.now() - startedAt[operation];
            }
            if (timeline != null) {
                timeline.add(rank, type, program.labels().get(label).name(), begun, engine.now());
            }
            release(operation);
        }

        private void release(int operation) {
            state[operation] = ENDED;
            if (program.laneOf(operation) != 0) {
                IntArrayDeque waiting = lanes.get(lane(operation));
                if (waiting.isEmpty()) {
                    lanes.remove(lane(operation));
                } else {
                    ready.add(waiting.removeFirst());
                }
            }
            if (observer != null) {
                observer.ended(operation, engine.now());
            }
            program.forEachFollower(operation, false, onDependencyMet);
            int rank = program.rankOf(operation);
            if (--unfinished[rank] == 0 && ++iteration[rank] < iterations) {
                for (int again : operationsOf[rank]) {
                    arm(again);
                }
            }
        }

        private void requireEnded() {
            OptionalInt waiting = IntStream.range(0, state.length)
                    .filter(operation -> state[operation] == RUNNING)
                    .findFirst();
            if (waiting.isPresent()) {
                int stuck = waiting.getAsInt();
                String why = program.type(stuck) == Program.Type.SEND
                        ? "; on this machine a send of its size waits for its receive"
                        : "";
                throw new StuckException(stuck, "deadlock: its " + program.describe(stuck) + " never ends" + why);
            }
            OptionalInt unstarted = IntStream.range(0, state.length)
                    .filter(operation -> state[operation] != ENDED)
                    .findFirst();
            if (unstarted.isPresent()) {
                throw new StuckException(
                        unstarted.getAsInt(),
                        "its " + program.describe(unstarted.getAsInt()) + " waits for a cycle of dependencies");
            }
            Optional<SingleMessages.Unmatched> left = messages == null ? Optional.empty() : messages.firstUnmatched();
            if (left.isPresent()) {
                SingleMessages.Unmatched message = left.get();
                int send = IntStream.range(0, state.length)
                        .filter(operation -> program.type(operation) == Program.Type.SEND
                                && program.rankOf(operation) == message.from()
                                && program.peerOrCall(operation) == message.to()
                                && program.tagOrMember(operation) == message.tag())
                        .max()
                        .orElseThrow();
                throw new StuckException(send, "no receive matches its " + program.describe(send));
            }
        }

        private RankProfile profile() {
            int slowest = 0;
            for (int rank = 1; rank < ledgers.length; rank++) {
                slowest = ledgers[rank].lastEvent > ledgers[slowest].lastEvent ? rank : slowest;
            }
            RankLedger ledger = ledgers[slowest];
            Map<String, Double> exposed = new LinkedHashMap<>();
            for (int i = 0; i < ledger.exposed.length; i++) {
                if (ledger.exposed[i] > 0) {
                    exposed.put(i < categories.size() ? categories.get(i) : RankProfile.WAITING, ledger.exposed[i]);
                }
            }
            Map<String, Double> byLabel = new LinkedHashMap<>();
            for (int label = 0; label < timeByLabel[slowest].length; label++) {
                byLabel.merge(program.labels().get(label).name(), timeByLabel[slowest][label], Double::sum);
            }
            return new RankProfile(
                    slowest,
                    ledger.lastEvent,
                    ledger.computeTime,
                    ledger.communicationTime,
                    exposed,
                    byLabel,
                    progress.transfers().loads());
        }
    }
}
