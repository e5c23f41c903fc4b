package dev.dryrack.cluster.mpi;

import static java.util.Objects.requireNonNullElse;

import dev.dryrack.cluster.collective.Operation;
import dev.dryrack.cluster.fabric.Placement;
import dev.dryrack.kind.Launchable;
import dev.dryrack.kind.Measurements;
import dev.dryrack.kind.Outcome;
import dev.dryrack.schema.InvalidInputException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** A collective on real nodes: what to launch, and what the benchmark's report comes to. */
record RealRun(CollectiveSpec spec) {
    private static final long MAX_RANKS = 1 << 20;

    /** Runs that are further apart than this have been disturbed. */
    private static final double NOISY = 0.25;

    /** A link at half its width or speed is well below this share of the usual rate, and a healthy one well above. */
    private static final double SLOW = 0.7;

    /** @throws InvalidInputException if the benchmark cannot run it */
    Launchable.Launch launch() {
        require(spec.library() == Library.MPI, "library", "a real cluster runs only mpi; import other tools' logs");
        require(spec.memory() == BufferLocation.HOST, "memory", "a real cluster runs only on host memory");
        require(
                spec.algorithm().equals(CollectiveSpec.AUTO),
                "algorithm",
                "on a real cluster the library chooses; force one among the launcher's options");
        require((long) spec.nodes() * perNode() <= MAX_RANKS, "nodes", "expected at most " + MAX_RANKS + " ranks");
        Operation operation = spec.operation();
        require(
                ranks() > 1 || !(operation.isBetweenTwoRanks() || operation.isStream()),
                "nodes",
                operation + " needs two ranks: 2 nodes, or 1 node with ranksPerNode 2");
        CollectiveCall call = spec.call(ranks());
        String size = spec.bytes() == null ? "totalBytes" : "bytes";
        require(call.bytes() % 1 == 0, size, "expected a size that divides among the " + ranks() + " ranks");
        require(
                call.totalBytes(ranks()) <= Integer.MAX_VALUE,
                size,
                "expected a buffer of under 2 GiB, as MPI counts in ints");
        return new Launchable.Launch(
                operation.toString(), (int) call.bytes(), spec.repetitions(), spec.nodes(), perNode());
    }

    private static void require(boolean holds, String field, String otherwise) {
        if (!holds) {
            throw new InvalidInputException("/spec/" + field, otherwise);
        }
    }

    private int perNode() {
        return requireNonNullElse(spec.ranksPerNode(), 1);
    }

    private int ranks() {
        return spec.nodes() * perNode();
    }

    Outcome outcome(Launchable.Report report) {
        List<Launchable.Timed> sorted = report.runs().stream()
                .sorted(Comparator.comparingDouble(Launchable.Timed::mean))
                .toList();
        Launchable.Timed median = sorted.get(sorted.size() / 2);
        double spread = median.mean() == 0
                ? 0
                : (sorted.get(sorted.size() - 1).mean() - sorted.get(0).mean()) / median.mean();

        Outcome.Builder outcome = Outcome.builder();
        MpiCollective.addMetrics(outcome, spec, ranks(), median.most(), median.mean());
        outcome.bottleneck(String.format(
                        Locale.ROOT,
                        "measured: the median of %d runs of %d iterations, which span %.0f%%",
                        sorted.size(),
                        report.iterations(),
                        100 * spread))
                .share(spec.operation().toString(), median.most())
                .details(CollectiveDetails.of(
                        ranks(),
                        new CollectiveDetails.Measurement(
                                report.iterations(),
                                report.runs().stream()
                                        .map(Launchable.Timed::mean)
                                        .toList(),
                                spread,
                                report.hosts().stream()
                                        .map(Launchable.Node::name)
                                        .toList())));
        if (report.wrong() > 0) {
            outcome.warning(Measurements.MARKED_WRONG);
        }
        if (spread > NOISY) {
            outcome.warning(String.format(
                    Locale.ROOT, "the runs differ by %.0f%%; something else may be using the nodes", 100 * spread));
        }
        slowLinks(report.hosts()).forEach(outcome::warning);
        if (spec.fidelity() != Fidelity.AUTO
                || spec.segmentBytes() != null
                || spec.placement() != Placement.Policy.PACKED
                || spec.pool() != null) {
            outcome.warning("fidelity, segmentBytes, placement and pool had no effect: they are for the simulator");
        }
        return outcome.build();
    }

    /**
     * Each node has sent to two others and received from two. A slow link spoils both of its own node's transfers in
     * that direction, but only one of any partner's. So a node is judged by the better of each two.
     */
    private static List<String> slowLinks(List<Launchable.Node> hosts) {
        if (hosts.get(0).received().isEmpty()) {
            return List.of();
        }
        int count = hosts.size();
        double[] receiving = hosts.stream()
                .mapToDouble(host -> Collections.max(host.received()))
                .toArray();
        double[] sending = IntStream.range(0, count)
                .mapToDouble(i -> Math.max(
                        hosts.get((i + 1) % count).received().get(0),
                        hosts.get((i + 2) % count).received().get(1)))
                .toArray();
        double usual = Arrays.stream(receiving).sorted().toArray()[count / 2];
        List<String> warnings = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            if (Math.min(sending[i], receiving[i]) < SLOW * usual) {
                warnings.add(String.format(
                        Locale.ROOT,
                        "%s%s: it sends at %.3g GB/s and receives at %.3g, where %.3g is usual",
                        Measurements.SLOW_LINK,
                        hosts.get(i).name(),
                        sending[i],
                        receiving[i],
                        usual));
            }
        }
        return warnings;
    }
}
