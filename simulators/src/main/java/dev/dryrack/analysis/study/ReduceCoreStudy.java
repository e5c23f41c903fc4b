package dev.dryrack.analysis.study;

import dev.dryrack.analysis.study.Lab.Setup;
import dev.dryrack.cluster.mpi.MpiCollective;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** After Gao et al.: a reduce core in each of 32 FPGA nodes, against Xeons on Gigabit Ethernet. */
final class ReduceCoreStudy {
    private static final String XEONS = "gige-xeon-cluster";
    private static final int IN_A_ROW = 1000;
    private static final List<Integer> SMALL = Lab.range(4, 4096, 4);
    private static final List<Integer> SIZES = Lab.range(4, 4 << 20, 4);

    private final Setup one;
    private final Setup many;

    ReduceCoreStudy(Lab lab) {
        one = lab.setup(new MpiCollective(), "fpga-reduce-cluster")
                .with("operation", "reduce")
                .with("nodes", 32)
                .with("bytes", 4);
        many = one.with("repetitions", IN_A_ROW);
    }

    List<Claim> claims() {
        return List.of(manySmall(), range(), treeShape(), largeVectors());
    }

    private static double gain(Setup setup, int bytes) {
        return setup.with("bytes", bytes).on(XEONS).time()
                / setup.with("bytes", bytes).time();
    }

    private Claim manySmall() {
        Setup software = many.with("algorithm", "binomial");
        return Claim.that(
                        "The core suits many small reductions, which follow each other through its tree",
                        many.time() / IN_A_ROW < one.time() / 2 && gain(many, 4) > 10,
                        "4 bytes on 32 nodes take %s us alone, and %s us each when 1,000 follow in a row. In a row the Xeons take %s us, and the FPGAs' own processors %s us",
                        one.time(),
                        many.time() / IN_A_ROW,
                        many.on(XEONS).time() / IN_A_ROW,
                        software.time() / IN_A_ROW)
                .showing(
                        "1,000 reductions on 32 nodes",
                        Lab.SIZE,
                        "time (us)",
                        List.of(
                                many.line("reduce cores", "bytes", SMALL, "time"),
                                many.on(XEONS).line("Xeons on Gigabit Ethernet", "bytes", SMALL, "time"),
                                software.line("the FPGAs' processors", "bytes", SMALL, "time")));
    }

    private Claim range() {
        DoubleSummaryStatistics gains = SMALL.stream()
                .flatMapToDouble(bytes -> DoubleStream.of(gain(one, bytes), gain(many, bytes)))
                .summaryStatistics();
        return Claim.that(
                        "On small data it is many times as quick as a commodity cluster",
                        gains.getMin() > 2,
                        "%s to %s times, from 4 B to 4 KiB, alone or in a row. For 800 times, the Xeons would need %s us for each reduction in a row",
                        gains.getMin(),
                        gains.getMax(),
                        800 * many.time() / IN_A_ROW)
                .published("About 2 to 800 times (the abstract)", Claim.near(gains.getMax(), 800))
                .noting(
                        "The model does not reach 800 times. Reductions in a row raise the gain only a little, since the Xeons' overlap"
                                + " too. The core is then held by its processor's hand-over, which is assumed. The gap would close if the baseline"
                                + " stalled, as TCP does when senders flood a root with small messages and it drops or delays some. The model has no"
                                + " packets, and the abstract does not say that this happened, so nothing was added or fitted.")
                .showing(
                        "The gain over Xeons on Gigabit Ethernet",
                        Lab.SIZE,
                        "times as quick",
                        List.of(
                                Lab.line("one reduction", SIZES, bytes -> gain(one, bytes)),
                                Lab.line("1,000 in a row", SMALL, bytes -> gain(many, bytes))));
    }

    private Claim treeShape() {
        Setup stream = many.with("bytes", 4096);
        return Claim.that(
                        "The best tree depends on the load: a shallow one for one reduction, and a chain for a stream",
                        shaped(one, "binomial").time() < shaped(one, "linear").time()
                                && shaped(stream, "linear").time() < stream.time()
                                && stream.time() < shaped(stream, "star").time(),
                        "As a binomial tree, a star and a chain, one reduction of 4 B takes %s, %s and %s us. Each of a stream of 4 KiB takes %s, %s and %s us",
                        one.time(),
                        shaped(one, "star").time(),
                        shaped(one, "linear").time(),
                        stream.time() / IN_A_ROW,
                        shaped(stream, "star").time() / IN_A_ROW,
                        shaped(stream, "linear").time() / IN_A_ROW)
                .noting("That the paper compares these three shapes is assumed.")
                .showing(
                        "1,000 reductions, by the tree's shape",
                        Lab.SIZE,
                        "time (us)",
                        Stream.of("binomial", "star", "linear")
                                .map(tree -> shaped(many, tree).line(tree, "bytes", SMALL, "time"))
                                .toList());
    }

    private static Setup shaped(Setup setup, String tree) {
        return setup.overriding("/offload", "tree", tree);
    }

    private Claim largeVectors() {
        return Claim.that(
                "On large vectors the core hardly pays, since software then shares the work among all nodes",
                gain(one, 4 << 20) < 1.5,
                "It is %s times as quick at 64 KiB, and %s times at 4 MiB",
                gain(one, 64 << 10),
                gain(one, 4 << 20));
    }
}
