package dev.dryrack.cluster.mpi;

import static java.util.Objects.requireNonNull;

import dev.dryrack.cluster.collective.Algorithms;
import dev.dryrack.cluster.collective.Operation;
import dev.dryrack.cluster.copy.CopyPath;
import dev.dryrack.cluster.fidelity.Cause;
import dev.dryrack.cluster.fidelity.Timing;
import dev.dryrack.cluster.hardware.Link;
import dev.dryrack.cluster.nccl.Protocol;
import dev.dryrack.kind.Outcome;
import dev.dryrack.network.Dragonfly;
import dev.dryrack.network.FatTree;
import dev.dryrack.network.Topology;
import dev.dryrack.schema.Names;
import java.util.Locale;
import java.util.Optional;

/** Says why a collective took the time that it did. */
record Explanation(Plan plan, Timing timing) {
    void addTo(Outcome.Builder outcome) {
        for (Cause cause : Cause.values()) {
            if (timing.path().of(cause) > 0) {
                outcome.share(label(cause), timing.path().of(cause));
            }
        }
        if (timing.time() == 0) {
            outcome.bottleneck("none: nothing here costs any time").share("nothing", 0);
        } else {
            Cause largest = timing.path().largest();
            Optional<Link> link = deviceLimit(largest);
            outcome.bottleneck(label(largest) + ": " + link.map(Link::toString).orElseGet(() -> evidence(largest))
                            + chosen())
                    .decidedBy(link.map(Link::pointer).orElseGet(() -> pointer(largest)));
        }
        PhysicalBound bound = PhysicalBound.of(plan);
        outcome.bound(bound.name(), bound.microseconds(), timing.time());
        addDetails(outcome);
        timing.notes().forEach(outcome::warning);
        warnOfIdleInputs(outcome);
    }

    /** Lists show the bottleneck and not the details, so a choice that the user left open is named here too. */
    private String chosen() {
        boolean algorithm = plan.spec().algorithm().equals(CollectiveSpec.AUTO)
                && Algorithms.names(plan.spec().operation()).size() > 1;
        return algorithm ? " (" + plan.choice().algorithm() + ")" : "";
    }

    /** The link around the GPUs that holds back the messages that this cause is about, if their buffers are there. */
    private Optional<Link> deviceLimit(Cause cause) {
        DeviceBuffers device = plan.device();
        if (device == null || (cause != Cause.BANDWIDTH && cause != Cause.SHARED_MEMORY)) {
            return Optional.empty();
        }
        return Optional.ofNullable(cause == Cause.BANDWIDTH ? device.between() : device.within())
                .map(DeviceBuffers.Message::limit);
    }

    private String label(Cause cause) {
        return cause == Cause.SHARED_MEMORY && plan.device() != null ? "copies between GPUs" : cause.label();
    }

    private String pointer(Cause cause) {
        boolean heldByLibrary = cause == Cause.BANDWIDTH && isHeldByLibrary();
        if (cause == Cause.SOFTWARE && plan.spec().nodes() == 1) {
            return "/mpi/sharedMemory";
        }
        return heldByLibrary ? "/mpi/network/bandwidth" : cause.pointer();
    }

    private boolean isHeldByLibrary() {
        return !plan.choice().isOffload()
                && plan.run().costs().remote().rankRate()
                        < plan.cluster().network().link().bandwidth().bytesPerMicrosecond();
    }

    private String evidence(Cause cause) {
        int perNode = plan.spec().perNode();
        return switch (cause) {
            case LATENCY -> plan.choice().isOffload() ? "the hops of the tree" : count(steps(), "step");
            case BANDWIDTH -> isHeldByLibrary() ? "the library holds a rank below the link's rate" : busiestLink();
            case CONTENTION -> busiestLink();
            case MESSAGE_RATE -> "a node's ports start the messages of " + count(perNode, "rank");
            case SOFTWARE -> "sending and receiving in " + count(steps(), "step");
            case SHARED_MEMORY -> "copies between the " + count(perNode, "rank") + " of a node";
            case COMPUTE -> "the processors' work on the data, at " + count(perNode, "rank") + " a node";
            case NOISE -> "waiting for whichever of " + count(plan.spec().ranks(), "rank") + " is interrupted";
            case HAND_OVER -> "the processor starting the unit and taking the result back";
            case HOST_COPY -> "moving the data between memory and the unit";
            case CORE ->
                "combining the inputs of a "
                        + Names.of(requireNonNull(plan.cluster().offload()).tree()) + " tree";
            case BUFFER ->
                "waiting for room in the next core's "
                        + requireNonNull(plan.cluster().offload()).buffer();
        };
    }

    private String busiestLink() {
        Timing.BusiestLink link = timing.busiest();
        return link == null
                ? count(steps(), "step")
                : String.format(
                        Locale.ROOT,
                        "%s is busy %.0f%% of the time",
                        link.name(),
                        100 * link.busyTime() / timing.time());
    }

    private long steps() {
        return plan.run().schedule().steps() * plan.spec().repetitions();
    }

    private static String count(long number, String noun) {
        return number + " " + noun + (number == 1 ? "" : "s");
    }

    private void addDetails(Outcome.Builder outcome) {
        outcome.detail("algorithm", plan.choice().algorithm())
                .detail("chosenBy", plan.choice().chosenBy())
                .detail("fidelity", Names.of(plan.choice().isOffload() ? Fidelity.ROUNDS : plan.fidelity()))
                .detail("ranks", plan.spec().ranks());
        if (!plan.choice().isOffload()) {
            outcome.detail("steps", steps()).detail("messages", plan.run().messages());
        }
        if (plan.device() != null) {
            plan.device()
                    .farthest()
                    .ifPresent(message -> outcome.detail("path", Names.of(message.path()))
                            .detail("limitingLink", message.limit().name()));
        }
        if (timing.busiest() != null) {
            outcome.detail("busiestLink", timing.busiest());
        }
    }

    private void warnOfIdleInputs(Outcome.Builder outcome) {
        CollectiveSpec spec = plan.spec();
        Topology topology = plan.cluster().network().topology();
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
        if (plan.choice().isOffload() && spec.fidelity() == Fidelity.FLOW) {
            outcome.warning("flow fidelity had no effect between nodes: the offload unit is costed as a pipeline");
        }
        if (spec.operation().isBetweenTwoRanks() && spec.ranks() > 2) {
            outcome.warning("only ranks 0 and " + (spec.ranks() - 1) + " take part in " + spec.operation());
        }
        if (spec.protocol() != Protocol.AUTO) {
            outcome.warning("protocol had no effect: it is for nccl");
        }
        if (spec.path() != CopyPath.AUTO && plan.device() == null) {
            outcome.warning("path had no effect: the buffers are in host memory");
        }
        if (spec.perNode() > 1 && plan.cluster().node() == null && plan.device() == null) {
            outcome.warning("messages within a node were free: this machine describes no node");
        }
        if (spec.nodes() == 1) {
            outcome.warning("the network had no effect: all ranks are on one node");
        } else if (topology instanceof FatTree tree && spec.nodes() <= tree.nodesPerLeaf()) {
            outcome.warning("the spines had no effect: all " + spec.nodes() + " nodes are on one leaf");
        } else if (topology instanceof Dragonfly fly && spec.nodes() <= fly.nodesPerRouter() * fly.routersPerGroup()) {
            outcome.warning("the global links had no effect: all " + spec.nodes() + " nodes are in one group");
        }
    }
}
