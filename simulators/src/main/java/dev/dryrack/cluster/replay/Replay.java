package dev.dryrack.cluster.replay;

import dev.dryrack.cluster.hardware.Cluster;
import dev.dryrack.cluster.program.ProgramKind;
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
import java.util.List;
import java.util.Locale;
import java.util.Optional;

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
        PlacedTrace placed = place(cluster, spec, context);
        // The timeline reads the file again, so that a point's outcome does not hold a whole program.
        return placed.outcome(placed.run(null))
                .artifact(Artifact.onDemand("trace.json", () -> {
                    ChromeTrace timeline = new ChromeTrace();
                    place(cluster, spec, context).run(timeline);
                    return timeline.toJson();
                }))
                .build();
    }

    private static PlacedTrace place(Cluster cluster, ReplaySpec spec, Context context) {
        return new PlacedTrace(open(spec, context.files()), cluster, spec, context);
    }

    private static Upload open(ReplaySpec spec, InputFiles files) {
        return new Upload(files.read(spec.file())
                .orElseThrow(() -> Upload.invalid("there is no file " + spec.file() + "; upload it first")));
    }
}
