package dev.dryrack.cluster.mpi;

import static java.util.Objects.requireNonNull;

import dev.dryrack.cluster.collective.Algorithms;
import dev.dryrack.cluster.collective.Operation;
import dev.dryrack.cluster.copy.CopyPath;
import dev.dryrack.cluster.fabric.Cause;
import dev.dryrack.cluster.fabric.Fabric;
import dev.dryrack.cluster.fabric.Loads;
import dev.dryrack.cluster.fabric.Timing;
import dev.dryrack.cluster.hardware.Cluster;
import dev.dryrack.cluster.nccl.Protocol;
import dev.dryrack.kind.Outcome;
import dev.dryrack.schema.Names;
import dev.dryrack.units.Bandwidth;
import java.util.Locale;
import java.util.Optional;

/** Says why an MPI collective took the time that it did. */
final class CollectiveReport {
    private final CollectiveSpec spec;
    private final CollectivePlan plan;
    private final Timing timing;
    private final Fabric fabric;
    private final Cluster cluster;
    private final Optional<CopyPath> devicePath;
    private final Optional<Loads.Load> busiest;

    CollectiveReport(CollectiveSpec spec, CollectivePlan plan, Timing timing) {
        this.spec = spec;
        this.plan = plan;
        this.timing = timing;
        Transport transport = plan.run().transport();
        fabric = plan.run().fabric();
        cluster = fabric.cluster();
        devicePath = transport.path(plan.call().bytes());
        busiest = timing.loads().busiest(link -> !transport.isCopying(link));
    }

    void addTo(Outcome.Builder outcome, double flowShare) {
        for (Cause cause : Cause.values()) {
            if (timing.path().of(cause) > 0) {
                outcome.share(label(cause), timing.path().of(cause));
            }
        }
        if (timing.time() == 0) {
            outcome.bottleneck("none: nothing here costs any time").share("nothing", 0);
        } else {
            Cause largest = timing.path().largest();
            outcome.bottleneck(label(largest) + ": " + evidence(largest) + chosen())
                    .decidedBy(pointer(largest));
        }
        PhysicalBound bound = PhysicalBound.of(plan, timing);
        outcome.bound(bound.name(), bound.microseconds(), timing.time())
                .details(details(plan.isOffloaded() ? 0 : flowShare));
        timing.notes().forEach(outcome::warning);
        warnOfIdleInputs(outcome);
    }

    /** Lists show the bottleneck and not the details, so a choice that the user left open is named here too. */
    private String chosen() {
        boolean open = spec.algorithm().equals(CollectiveSpec.AUTO)
                && Algorithms.names(spec.operation()).size() > 1;
        return open ? " (" + plan.choice().algorithm() + ")" : "";
    }

    private String label(Cause cause) {
        return cause == Cause.SHARED_MEMORY && devicePath.isPresent() ? "copies between GPUs" : cause.label();
    }

    /** Whether the cause is that of bytes moving over links. */
    private boolean isOnLinks(Cause cause) {
        return cause == Cause.BANDWIDTH
                || cause == Cause.CONTENTION
                || (cause == Cause.SHARED_MEMORY && devicePath.isPresent());
    }

    private String pointer(Cause cause) {
        if (cause == Cause.BANDWIDTH && isHeldByLibrary()) {
            return "/mpi/network/bandwidth";
        }
        if (isOnLinks(cause) && busiest.isPresent()) {
            return busiest.get().link().pointer();
        }
        return cause == Cause.SOFTWARE && fabric.nodes() == 1 ? "/mpi/sharedMemory" : cause.pointer();
    }

    private boolean isHeldByLibrary() {
        Bandwidth held = cluster.mpi() == null ? null : cluster.mpi().network().bandwidth();
        return !plan.isOffloaded()
                && devicePath.isEmpty()
                && held != null
                && held.bytesPerMicrosecond() < fabric.linkRate();
    }

    private String evidence(Cause cause) {
        String ranksOfNode = count(fabric.ranksPerNode(), "rank");
        return switch (cause) {
            case LATENCY -> plan.isOffloaded() ? "the hops of the tree" : count(steps(), "step");
            case BANDWIDTH -> isHeldByLibrary() ? "the library holds a rank below the link's rate" : busiestLink();
            case CONTENTION -> busiestLink();
            case MESSAGE_RATE -> "a node's ports start the messages of " + ranksOfNode;
            case SOFTWARE -> "sending and receiving in " + count(steps(), "step");
            case SHARED_MEMORY ->
                devicePath.isPresent() ? busiestLink() : "copies between the " + ranksOfNode + " of a node";
            case COMPUTE -> "the processors' work on the data, at " + ranksOfNode + " a node";
            case NOISE -> "waiting for whichever of " + count(fabric.ranks(), "rank") + " is interrupted";
            case HAND_OVER -> "the processor starting the unit and taking the result back";
            case HOST_COPY -> "moving the data between memory and the unit";
            case CORE ->
                "combining the inputs of a "
                        + Names.of(requireNonNull(cluster.offload()).tree()) + " tree";
            case BUFFER ->
                "waiting for room in the next core's "
                        + requireNonNull(cluster.offload()).buffer();
        };
    }

    private String busiestLink() {
        return busiest.map(load -> String.format(
                        Locale.ROOT,
                        "%s is busy %.0f%% of the time",
                        load.link().name(),
                        100 * load.busyTime() / timing.time()))
                .orElseGet(() -> count(steps(), "step"));
    }

    private long steps() {
        return plan.run().schedule().steps() * spec.repetitions();
    }

    private static String count(long number, String noun) {
        return number + " " + noun + (number == 1 ? "" : "s");
    }

    private CollectiveDetails details(double flowShare) {
        return new CollectiveDetails(
                plan.choice().algorithm(),
                plan.choice().chosenBy(),
                fabric.ranks(),
                Fidelity.of(flowShare),
                flowShare > 0 && flowShare < 1 ? flowShare : null,
                plan.isOffloaded() ? null : steps(),
                plan.isOffloaded() ? null : plan.run().messages(),
                devicePath.orElse(null),
                devicePath
                        .flatMap(path -> busiest)
                        .map(load -> load.link().name())
                        .orElse(null),
                busiest.map(load ->
                                new CollectiveDetails.BusiestLink(load.link().name(), load.busyTime()))
                        .orElse(null),
                null,
                null,
                null,
                null);
    }

    private void warnOfIdleInputs(Outcome.Builder outcome) {
        if (spec.operation() == Operation.BARRIER && (spec.bytes() != null || spec.totalBytes() != null)) {
            outcome.warning("the size had no effect: a barrier carries no data");
        }
        if (spec.segmentBytes() != null
                && Algorithms.find(spec.operation(), plan.choice().algorithm())
                        .filter(Algorithms.Algorithm::isPipelined)
                        .isEmpty()) {
            outcome.warning("segmentBytes had no effect: " + plan.choice().algorithm()
                    + " does not cut the vector into segments");
        }
        if (plan.isOffloaded() && spec.fidelity() == Fidelity.FLOW) {
            outcome.warning("flow fidelity had no effect between nodes: the offload unit is costed as a pipeline");
        }
        if (spec.operation().isBetweenTwoRanks() && fabric.ranks() > 2) {
            outcome.warning("only ranks 0 and " + (fabric.ranks() - 1) + " take part in " + spec.operation());
        }
        if (spec.protocol() != Protocol.AUTO) {
            outcome.warning("protocol had no effect: it is for nccl");
        }
        if (spec.path() != CopyPath.AUTO && devicePath.isEmpty()) {
            outcome.warning("path had no effect: the buffers are in host memory");
        }
        if (fabric.ranksPerNode() > 1 && cluster.node() == null && devicePath.isEmpty()) {
            outcome.warning("messages within a node were free: this machine describes no node");
        }
    }
}
