package dev.dryrack.cluster.replay;

import dev.dryrack.cluster.collective.Operation;
import dev.dryrack.cluster.copy.CopyPath;
import dev.dryrack.cluster.fabric.Fabric;
import dev.dryrack.cluster.fabric.Loads;
import dev.dryrack.cluster.hardware.Cluster;
import dev.dryrack.cluster.hardware.Server;
import dev.dryrack.cluster.mpi.BufferLocation;
import dev.dryrack.cluster.mpi.Library;
import dev.dryrack.cluster.mpi.Transport;
import dev.dryrack.cluster.program.Execution;
import dev.dryrack.cluster.program.ProgramKind;
import dev.dryrack.cluster.program.RankProfile;
import dev.dryrack.cluster.program.StuckException;
import dev.dryrack.cluster.replay.CollectiveCalls.CallShape;
import dev.dryrack.cluster.replay.ReplayDetails.CollectiveCount;
import dev.dryrack.engine.ChromeTrace;
import dev.dryrack.kind.Artifact;
import dev.dryrack.kind.Context;
import dev.dryrack.kind.InputFiles;
import dev.dryrack.kind.Metric;
import dev.dryrack.kind.Outcome;
import dev.dryrack.kind.Simulator;
import dev.dryrack.kind.Work;
import dev.dryrack.machine.MachineType;
import dev.dryrack.schema.Binder;
import dev.dryrack.schema.InvalidInputException;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The job kind {@code replay}. */
public final class Replay implements Simulator<Cluster, ReplaySpec> {
    /** A line of some 20 bytes is about half a message, which shares its links with others. */
    private static final double WORK_PER_BYTE = 0.5;

    @Override
    public String name() {
        return "replay";
    }

    @Override
    public String description() {
        return "Times a recorded run on another machine, from a Chakra, PyTorch profiler, GOAL or SimGrid trace.";
    }

    @Override
    public Class<ReplaySpec> specType() {
        return ReplaySpec.class;
    }

    @Override
    public Optional<Class<? extends Record>> detailsType() {
        return Optional.of(ReplayDetails.class);
    }

    @Override
    public MachineType<Cluster> machineType() {
        return Cluster.TYPE;
    }

    @Override
    public List<Metric> metrics() {
        return ProgramKind.METRICS;
    }

    /** Only the trace says how many ranks there are. */
    @Override
    public int nodesUsed(Cluster cluster, ReplaySpec spec, Outcome outcome) {
        return Binder.read(ReplayDetails.class, outcome.details(), "").nodes();
    }

    @Override
    public Work estimate(Cluster cluster, ReplaySpec spec, InputFiles files) {
        long bytes = open(spec, files).claimedSize();
        return new Work(
                1e4 + WORK_PER_BYTE * (double) bytes,
                () -> String.format(Locale.ROOT, "a trace of %,d bytes; record fewer steps", bytes));
    }

    @Override
    public Outcome simulate(Cluster cluster, ReplaySpec spec, Context context) {
        Replayed replayed = new Replayed(cluster, spec, context);
        // The timeline reads the file again, so that a point's outcome does not hold a whole program.
        return replayed.outcome(replayed.run(null))
                .artifact(Artifact.onDemand("trace.json", () -> {
                    ChromeTrace timeline = new ChromeTrace();
                    new Replayed(cluster, spec, context).run(timeline);
                    return timeline.toJson();
                }))
                .build();
    }

    private static Upload open(ReplaySpec spec, InputFiles files) {
        return new Upload(files.read(spec.file())
                .orElseThrow(() -> Upload.invalid("there is no file " + spec.file() + "; upload it first")));
    }

    /** A trace that has been read, and placed on a machine. */
    private static final class Replayed {
        private final ReplaySpec spec;
        private final Runnable checkpoint;
        private final TraceReader reader;
        private final Trace trace;
        private final int ranks;
        private final Fabric fabric;
        private final Library library;
        private final BufferLocation memory;
        private final List<CallShape> calls;

        Replayed(Cluster cluster, ReplaySpec spec, Context context) {
            this.spec = spec;
            checkpoint = context::checkpoint;
            Server server = cluster.server();
            reader = new TraceReader(
                    open(spec, context.files()), spec, server == null ? null : server.gpu(), checkpoint);
            trace = reader.read();
            ranks = trace.countRanks(spec.ranks());
            calls = trace.collectives.close(ranks);

            int gpus =
                    server != null && reader.format().isOfGpus ? server.gpus().size() : 0;
            int perNode = Math.min(ranks, spec.ranksPerNode() != null ? spec.ranksPerNode() : Math.max(1, gpus));
            fabric = place(cluster, (ranks - 1) / perNode + 1, perNode);
            library = gpus > 0 && cluster.nccl() != null ? Library.NCCL : Library.MPI;
            memory = gpus > 0 ? BufferLocation.DEVICE : BufferLocation.HOST;
            if (reader.format().isOfGpus && library == Library.MPI && !calls.isEmpty()) {
                trace.assume("the machine does not describe NCCL, so MPI carries out the collectives");
            }
            if (ranks == 1 && !calls.isEmpty()) {
                trace.assume("the trace shows one rank only, so its collectives move nothing; set spec.ranks");
            }
            new TraceExchanges(trace, fabric, library, memory, checkpoint).add(calls);
        }

        private Fabric place(Cluster cluster, int nodes, int perNode) {
            try {
                return new Fabric(cluster, nodes, perNode, spec.placed());
            } catch (InvalidInputException e) {
                boolean ofNodes = e.violations().get(0).pointer().equals("/spec/nodes");
                throw ofNodes
                        ? new InvalidInputException(
                                "/spec/ranksPerNode",
                                "the trace's " + ranks + " ranks need " + nodes + " nodes, and "
                                        + e.violations().get(0).detail())
                        : e;
            }
        }

        RankProfile run(@Nullable ChromeTrace timeline) {
            // A trace does not say which buffers are used again, so a node is taken to cycle through its mean messages.
            double workingSet = 4.0 * fabric.ranksPerNode() * trace.messageBytes() / Math.max(1, trace.messages());
            try {
                return new Execution(trace.program, fabric)
                        .transport(Transport.of(fabric, memory, CopyPath.AUTO, workingSet, true))
                        .observed(trace.steps.isEmpty() ? null : trace.steps)
                        .traced(timeline, rank -> "rank " + rank)
                        .run(checkpoint);
            } catch (StuckException e) {
                throw trace.error(e.operation(), String.valueOf(e.getMessage()));
            }
        }

        Outcome.Builder outcome(RankProfile profile) {
            Outcome.Builder outcome = ProgramKind.outcome(profile);
            if (profile.pausedTime() > 0) {
                outcome.share("the host alone", profile.pausedTime());
            }
            Optional<Loads.Load> busiest = profile.loads().busiest();
            busiest.filter(load -> load.busyTime() > profile.computeTime())
                    .ifPresent(load ->
                            outcome.bound("the busiest link, " + load.link().name(), load.busyTime(), profile.time()));
            if (profile.pausedTime() > Math.max(profile.computeTime(), profile.exposedTime())) {
                outcome.bottleneck("the host, which leaves the GPU idle");
            } else if (profile.exposedTime() > profile.computeTime()) {
                String largest = Collections.max(profile.exposed().entrySet(), Map.Entry.comparingByValue())
                        .getKey();
                busiest.filter(load -> 2 * load.busyTime() > profile.exposedTime())
                        .ifPresent(load -> outcome.bottleneck(largest + ", held by " + load.link())
                                .decidedBy(load.link().pointer()));
            }
            if (trace.recordedRanks() < ranks) {
                outcome.warning("the file holds only " + trace.recordedRanks() + " of the run's " + ranks + " ranks");
            }
            if (spec.throughput() != null && !reader.countedOperations()) {
                outcome.warning("throughput had no effect: the trace gives its computing as times");
            } else if (spec.throughput() == null && reader.countedOperations()) {
                outcome.warning(
                        "rests on an assumed value: throughput, as the trace counts its computing in operations");
            }
            spec.placed().idleFields().ifPresent(outcome::warning);
            return outcome.details(new ReplayDetails(
                    reader.format(),
                    reader.files(),
                    ranks,
                    trace.recordedRanks(),
                    fabric.nodes(),
                    fabric.ranksPerNode(),
                    trace.recordedOn,
                    trace.program.operations(),
                    trace.messages(),
                    trace.messageBytes(),
                    library,
                    countCalls(),
                    trace.steps.longest(),
                    trace.assumptions(),
                    profile.rank(),
                    busiest.map(load -> load.link().name()).orElse(null),
                    busiest.map(Loads.Load::busyTime).orElse(null)));
        }

        private List<CollectiveCount> countCalls() {
            Map<String, CollectiveCount> counts = new TreeMap<>();
            for (CallShape call : calls) {
                Operation operation = call.operation();
                String name = operation == null ? "of unknown size" : operation.toString();
                double bytes = operation == null
                        ? 0
                        : operation.totalBytes(call.bytes(), call.group().size());
                counts.merge(
                        name,
                        new CollectiveCount(name, 1, bytes),
                        (a, b) -> new CollectiveCount(name, a.calls() + 1, a.totalBytes() + bytes));
            }
            return List.copyOf(counts.values());
        }
    }
}
