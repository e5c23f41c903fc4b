package dev.dryrack.cluster.replay;

import static java.util.stream.Collectors.joining;

import com.carrotsearch.hppc.IntObjectHashMap;
import dev.dryrack.cluster.collective.Operation;
import dev.dryrack.cluster.program.Program;
import dev.dryrack.cluster.replay.CollectiveCalls.CallShape;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntSupplier;
import java.util.function.IntToDoubleFunction;

/** Reads SimGrid's time-independent traces: lines such as {@code 3 isend 4 0 1e6}, which each rank runs in order. */
final class SimGridReader {
    /** The commonest come first. */
    private enum Action {
        COMPUTE,
        ISEND,
        IRECV,
        SEND,
        RECV,
        WAIT,
        WAITALL,
        SLEEP,
        ALLREDUCE,
        BARRIER,
        BCAST,
        REDUCE,
        SENDRECV,
        TEST,
        ALLTOALL,
        ALLGATHER,
        GATHER,
        SCATTER,
        ALLTOALLV,
        ALLGATHERV,
        GATHERV,
        SCATTERV,
        REDUCESCATTER,
        SCAN,
        EXSCAN,
        INIT,
        FINALIZE,
        COMM_SIZE,
        COMM_SPLIT,
        COMM_DUP,
        LOCATION;

        final String keyword = name().toLowerCase(Locale.ROOT);
    }

    private static final Action[] ACTIONS = Action.values();

    /** The bytes of each of SimGrid's predefined datatypes, by its number, on a 64-bit host. */
    private static final int[] TYPE_BYTES = {
        8, 4, 1, 2, 8, 4, 1, 8, 1, 1, 2, 4, 8, 8, 16, 4, 1, 1, 2, 4, 8, 1, 2, 4, 8, 8, 16, 32, 8, 8, 8, 16, 16, 8, 8, 8,
        16, 16, 4, 4, 8, 16, 8, 16, 32, 1, 2, 4, 8, 16, 32
    };

    private static final int PROC_NULL = -666;

    /** The word at which an action's arguments start. */
    private static final int FIRST = 2;

    private final Trace trace;
    private final TraceWords words;
    private final IntSupplier worldSize;
    private final DoubleUnaryOperator timeOfFlops;
    private final IntObjectHashMap<MpiProcess> processes = new IntObjectHashMap<>();
    private final CollectiveCalls.RankGroup world;
    private final int compute;
    private final int send;
    private final int receive;

    /** @param worldSize is asked only for a line that cannot be read without it */
    SimGridReader(Trace trace, InputStream in, IntSupplier worldSize, DoubleUnaryOperator timeOfFlops)
            throws IOException {
        this.trace = trace;
        this.worldSize = worldSize;
        this.timeOfFlops = timeOfFlops;
        words = new TraceWords(in, trace, false);
        world = trace.collectives.group(CollectiveCalls.WORLD, List.of());
        compute = trace.label("compute", Trace.COMPUTING);
        send = trace.label("send", Trace.MESSAGES);
        receive = trace.label("recv", Trace.MESSAGES);
    }

    /** One more than the highest rank in a file. */
    static int countRanks(Trace scratch, InputStream in) throws IOException {
        TraceWords words = new TraceWords(in, scratch, false);
        int ranks = 0;
        while (words.nextLine()) {
            ranks = Math.max(ranks, words.integer(0, "a rank") + 1);
        }
        return ranks;
    }

    void read() throws IOException {
        while (words.nextLine()) {
            trace.onRank(Trace.NONE);
            int rank = words.integer(0, "a rank");
            MpiProcess process = processes.get(rank);
            if (process == null) {
                trace.beginRank(rank);
                process = new MpiProcess(trace, compute);
                processes.put(rank, process);
            }
            trace.onRank(rank);
            act(action(), process);
        }
    }

    private Action action() {
        for (Action action : ACTIONS) {
            if (words.is(1, action.keyword)) {
                return action;
            }
        }
        throw words.expected(
                1,
                "one of "
                        + Arrays.stream(ACTIONS)
                                .map(action -> action.keyword)
                                .sorted()
                                .collect(joining(", ")));
    }

    private void act(Action action, MpiProcess process) {
        switch (action) {
            case INIT -> process.defaultTypeBytes = has(0) ? Double.BYTES : 1;
            case COMM_SIZE -> trace.nameRanks(words.integer(FIRST, "a number of ranks"));
            case COMM_SPLIT -> trace.assume("the format names no communicator, so all collectives span all ranks");
            case FINALIZE, COMM_DUP, LOCATION, TEST -> {}
            case COMPUTE -> computeFlops(process, 0);
            case SLEEP -> process.call(trace.compute(compute, 1e6 * words.amount(FIRST, "seconds")));
            case SEND, ISEND -> send(process, action == Action.SEND);
            case RECV, IRECV -> receive(process, action == Action.RECV);
            case SENDRECV -> sendAndReceive(process);
            case WAIT -> waitFor(process);
            case WAITALL -> process.waitForAll();
            case BARRIER -> join(process, Operation.BARRIER, 0, 0);
            case BCAST -> join(process, Operation.BCAST, bytes(process, 0, 2), root(1));
            case ALLTOALL -> join(process, Operation.ALLTOALL, bytes(process, 0, 2), 0);
            case ALLGATHER -> join(process, Operation.ALLGATHER, bytes(process, 0, 2), 0);
            case GATHER -> join(process, Operation.GATHER, bytes(process, 0, 3), root(2));
            case SCATTER -> join(process, Operation.SCATTER, bytes(process, 1, 4), root(2));
            case REDUCE -> {
                join(process, Operation.REDUCE, bytes(process, 0, 3), root(2));
                computeFlops(process, 1);
            }
            case ALLREDUCE -> {
                join(process, Operation.ALLREDUCE, bytes(process, 0, 2), 0);
                computeFlops(process, 1);
            }
            case ALLTOALLV, ALLGATHERV, GATHERV, SCATTERV, REDUCESCATTER, SCAN, EXSCAN -> spellOut(action, process);
        }
    }

    private void send(MpiProcess process, boolean blocks) {
        int to = words.integer(FIRST, "a rank");
        int tag = tag(1);
        if (tag == Program.ANY) {
            throw words.expected(FIRST + 1, "a tag from 0");
        }
        int operation = to == PROC_NULL ? trace.compute(compute, 0) : trace.send(send, to, tag, bytes(process, 2, 3));
        if (blocks) {
            process.call(operation);
        } else {
            process.post(operation, trace.rank(), to, tag);
        }
    }

    private void receive(MpiProcess process, boolean blocks) {
        int from = source(0);
        int operation = from == PROC_NULL ? trace.compute(compute, 0) : trace.receive(receive, from, tag(1));
        if (!has(2)) {
            throw words.expected(FIRST + 2, "a count");
        }
        if (blocks) {
            process.call(operation);
        } else {
            process.post(operation, from, trace.rank(), tag(1));
        }
    }

    private void sendAndReceive(MpiProcess process) {
        int to = words.integer(FIRST + 1, "a rank");
        int from = source(3);
        process.callTogether(
                from == PROC_NULL ? trace.compute(compute, 0) : trace.receive(receive, from, 0),
                to == PROC_NULL ? trace.compute(compute, 0) : trace.send(send, to, 0, bytes(process, 0, 4)));
    }

    private void waitFor(MpiProcess process) {
        if (!process.waitFor(source(0), words.integer(FIRST + 1, "a rank"), tag(2))) {
            throw trace.error("it waits for a request that it has not posted");
        }
    }

    private void join(MpiProcess process, Operation operation, double bytes, int root) {
        int label = trace.label(operation.toString(), operation.toString());
        process.call(trace.collectives.join(label, new CallShape(world, operation, bytes, true, root)));
    }

    private void spellOut(Action action, MpiProcess process) {
        int ranks = worldSize.getAsInt();
        UnevenCollective collective = new UnevenCollective(trace, process, action.keyword, ranks);
        switch (action) {
            case ALLTOALLV -> collective.pairwise(sizes(process, 1, 2 * ranks + 2, 2 * ranks + 2));
            case GATHERV -> collective.gather(root(ranks + 1), bytes(process, 0, ranks + 2));
            case SCATTERV -> collective.scatter(root(ranks + 1), sizes(process, 0, ranks + 1, ranks + 2));
            case ALLGATHERV -> {
                // Displacements may follow, with or without the two types before them.
                int rest = words.count() - FIRST - ranks - 1;
                boolean typed = rest == 2 || rest == ranks + 2;
                collective.ring(sizes(process, 1, ranks + 1, typed ? ranks + 2 : words.count()));
            }
            case REDUCESCATTER -> {
                collective.pairwise(sizes(process, 0, ranks + 1, ranks + 1));
                computeFlops(process, ranks);
            }
            default -> {
                collective.scan(bytes(process, 0, 2));
                computeFlops(process, 1);
            }
        }
    }

    /** The bytes for each rank, from a list of counts that starts at an argument. */
    private IntToDoubleFunction sizes(MpiProcess process, int first, int arguments, int type) {
        if (!has(arguments - 1)) {
            throw trace.error("expected " + arguments + " arguments or more, with a count for each of "
                    + worldSize.getAsInt() + " ranks");
        }
        return rank -> bytes(process, first + rank, type);
    }

    private void computeFlops(MpiProcess process, int argument) {
        double flops = words.amount(FIRST + argument, "a number of operations");
        if (flops > 0) {
            process.call(trace.compute(compute, timeOfFlops.applyAsDouble(flops)));
        }
    }

    private double bytes(MpiProcess process, int count, int type) {
        double elements = words.amount(FIRST + count, "a count");
        if (!has(type)) {
            return elements * process.defaultTypeBytes;
        }
        int number = words.integer(FIRST + type, "a datatype's number");
        if (number < 0 || number >= TYPE_BYTES.length) {
            trace.assume("counts of a datatype that is not predefined are taken as bytes");
            return elements;
        }
        return elements * TYPE_BYTES[number];
    }

    /** SimGrid writes its own negative constants for wildcards. */
    private int source(int argument) {
        int source = words.integer(FIRST + argument, "a rank");
        return source == PROC_NULL ? source : Math.max(Program.ANY, source);
    }

    private int tag(int argument) {
        return Math.max(Program.ANY, words.integer(FIRST + argument, "a tag"));
    }

    private int root(int argument) {
        return has(argument) ? words.integer(FIRST + argument, "a root") : 0;
    }

    private boolean has(int argument) {
        return FIRST + argument < words.count();
    }
}
