package dev.dryrack.cluster.replay;

import static java.util.Objects.requireNonNull;

import dev.dryrack.cluster.collective.Operation;
import dev.dryrack.cluster.copy.CopyPath;
import dev.dryrack.cluster.fabric.Communicator;
import dev.dryrack.cluster.fabric.Fabric;
import dev.dryrack.cluster.fabric.Flow;
import dev.dryrack.cluster.fabric.Loads;
import dev.dryrack.cluster.mpi.BufferLocation;
import dev.dryrack.cluster.mpi.CollectiveCall;
import dev.dryrack.cluster.mpi.Library;
import dev.dryrack.cluster.nccl.NcclCommunicator;
import dev.dryrack.cluster.program.Communication;
import dev.dryrack.cluster.program.Exchange;
import dev.dryrack.cluster.replay.CollectiveCalls.CallShape;
import dev.dryrack.cluster.replay.CollectiveCalls.RankGroup;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Has the machine's library carry out a trace's collectives. */
final class TraceExchanges {
    /** Past this much work for all calls, in the units of {@link dev.dryrack.kind.Work}, MPI's go as flows. */
    private static final double MESSAGE_BY_MESSAGE = 3e8;

    private static final double MAX_WORK = 2e9;

    private record Rooted(RankGroup group, int root) {}

    private final Trace trace;
    private final Fabric fabric;
    private final Library library;
    private final BufferLocation memory;
    private final Runnable checkpoint;
    private final Map<Rooted, Communicator> communicators = new HashMap<>();
    private final Map<Communicator, NcclCommunicator> nccl = new HashMap<>();

    TraceExchanges(Trace trace, Fabric fabric, Library library, BufferLocation memory, Runnable checkpoint) {
        this.trace = trace;
        this.fabric = fabric;
        this.library = library;
        this.memory = memory;
        this.checkpoint = checkpoint;
    }

    /** Adds the calls to the trace's program. */
    void add(List<CallShape> calls) {
        Map<CallShape, Integer> counts = new LinkedHashMap<>();
        calls.forEach(shape -> counts.merge(shape, 1, Integer::sum));
        Map<CallShape, Communication> byMpi = new HashMap<>();
        double messageWork = 0;
        double flowWork = 0;
        for (Map.Entry<CallShape, Integer> count : counts.entrySet()) {
            CallShape shape = count.getKey();
            if (shape.operation() != null && library == Library.MPI) {
                checkpoint.run();
                CollectiveCall call =
                        CollectiveCall.of(shape.operation(), shape.bytes(), library, memory, CopyPath.AUTO);
                Communication communication = Communication.collective(fabric, call, List.of(communicator(shape)), 1);
                byMpi.put(shape, communication);
                messageWork += count.getValue() * communication.flowWork();
                flowWork += communication.foldingWork();
            }
        }
        boolean asFlows = messageWork > MESSAGE_BY_MESSAGE && flowWork < messageWork;
        if ((asFlows ? flowWork : messageWork) > MAX_WORK) {
            throw Upload.invalid("its collectives are too much work to simulate; record fewer steps or ranks");
        }
        if (asFlows) {
            trace.assume(
                    "the collectives have too many messages to follow singly, so each moves as one flow, once its last rank has come");
        }
        Map<CallShape, Exchange> exchanges = new HashMap<>();
        for (CallShape shape : counts.keySet()) {
            checkpoint.run();
            Communication mpi = byMpi.get(shape);
            boolean whole = asFlows || shape.group().recorded() < shape.group().size();
            exchanges.put(
                    shape,
                    mpi != null && !whole
                            ? mpi.exchange(communicator(shape), checkpoint)
                            : new Exchange.Whole(
                                    mpi != null ? mpi.folded(checkpoint).flow() : flow(shape),
                                    shape.group().recorded()));
        }
        calls.forEach(shape -> trace.program.call(requireNonNull(exchanges.get(shape))));
    }

    private Flow flow(CallShape shape) {
        Operation operation = shape.operation();
        if (operation == null) {
            return Flow.of(new Loads(fabric), shape.amount());
        }
        NcclCommunicator communicator =
                nccl.computeIfAbsent(communicator(shape), ranks -> NcclCommunicator.of(fabric, List.of(ranks)));
        // PyTorch's barrier is an allreduce of one number.
        return (operation == Operation.BARRIER
                        ? communicator.call(Operation.ALLREDUCE, Float.BYTES)
                        : communicator.call(
                                operation,
                                operation.totalBytes(
                                        shape.bytes(), shape.group().size())))
                .asFlow();
    }

    private Communicator communicator(CallShape shape) {
        return communicators.computeIfAbsent(
                new Rooted(shape.group(), shape.root()), key -> Communicator.of(key.group.ranksFrom(key.root)));
    }
}
