package dev.dryrack.cluster.collective;

import static dev.dryrack.cluster.collective.Operation.ALLGATHER;
import static dev.dryrack.cluster.collective.Operation.ALLREDUCE;
import static dev.dryrack.cluster.collective.Operation.ALLTOALL;
import static dev.dryrack.cluster.collective.Operation.BARRIER;
import static dev.dryrack.cluster.collective.Operation.BCAST;
import static dev.dryrack.cluster.collective.Operation.GATHER;
import static dev.dryrack.cluster.collective.Operation.PINGPONG;
import static dev.dryrack.cluster.collective.Operation.REDUCE;
import static dev.dryrack.cluster.collective.Operation.REDUCE_SCATTER;
import static dev.dryrack.cluster.collective.Operation.SCATTER;
import static dev.dryrack.cluster.collective.Operation.SENDRECV;
import static dev.dryrack.cluster.collective.Operation.STREAM;
import static dev.dryrack.cluster.collective.Schedule.inTurn;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** The software algorithms. A new one is a method that makes its phases, and a line here. */
public final class Algorithms {
    /** A way to carry out an operation. */
    public record Algorithm(
            Operation operation, String name, boolean isPipelined, Function<ProblemSize, List<Phase>> phases) {
        Algorithm(Operation operation, String name, Function<ProblemSize, List<Phase>> phases) {
            this(operation, name, false, phases);
        }

        public Schedule schedule(ProblemSize problem) {
            return new Schedule(problem.nodes(), problem.ranksPerNode(), phases.apply(problem));
        }
    }

    @FunctionalInterface
    private interface OnGroup {
        List<Phase> phases(Group group, double bytes);
    }

    /** An operation's first algorithm is the one taken where a machine has no rule for it. */
    public static final List<Algorithm> ALL = List.of(
            flat(ALLREDUCE, "recursive-doubling", Butterflies::doublingAllreduce),
            flat(ALLREDUCE, "rabenseifner", Butterflies::rabenseifnerAllreduce),
            flat(ALLREDUCE, "ring", Rotations::ringAllreduce),
            flat(ALLREDUCE, "binomial", Algorithms::reduceThenBcast),
            twoLevelAllreduce(ALLREDUCE, "two-level", Butterflies::doublingAllreduce),
            twoLevelAllreduce(ALLREDUCE, "two-level-rabenseifner", Butterflies::rabenseifnerAllreduce),
            flat(REDUCE, "binomial", Trees::binomialReduce),
            flat(REDUCE, "rabenseifner", Butterflies::rabenseifnerReduce),
            flat(REDUCE, "linear", Trees::linearReduce),
            new Algorithm(REDUCE, "pipeline", true, problem -> Trees.pipelinedReduce(problem, 1)),
            new Algorithm(REDUCE, "binary-tree", true, problem -> Trees.pipelinedReduce(problem, 2)),
            new Algorithm(REDUCE, "two-level", Algorithms::twoLevelReduce),
            flat(BCAST, "binomial", Trees::binomialBcast),
            flat(BCAST, "linear", Trees::linearBcast),
            flat(BCAST, "scatter-allgather", scatterThen(Rotations::ringAllgather)),
            flat(BCAST, "scatter-doubling", scatterThen(Butterflies::doublingAllgather)),
            new Algorithm(BCAST, "pipeline", true, problem -> Trees.pipelinedBcast(problem, 1)),
            new Algorithm(BCAST, "binary-tree", true, problem -> Trees.pipelinedBcast(problem, 2)),
            flat(BCAST, "knomial", Trees::knomialBcast),
            twoLevelBcast("two-level", Trees::binomialBcast, Trees::binomialBcast),
            twoLevelBcast("two-level-knomial", Trees::knomialBcast, Trees::knomialBcast),
            twoLevelBcast("two-level-scatter", scatterThen(Butterflies::doublingAllgather), Trees::binomialBcast),
            flat(ALLGATHER, "bruck", Rotations::bruckAllgather),
            flat(ALLGATHER, "recursive-doubling", Butterflies::doublingAllgather),
            flat(ALLGATHER, "ring", Rotations::ringAllgather),
            new Algorithm(ALLGATHER, "two-level", Algorithms::twoLevelAllgather),
            flat(REDUCE_SCATTER, "recursive-halving", Butterflies::halvingReduceScatter),
            flat(REDUCE_SCATTER, "ring", Rotations::ringReduceScatter),
            flat(REDUCE_SCATTER, "pairwise", Rotations::pairwiseReduceScatter),
            flat(ALLTOALL, "pairwise", Rotations::pairwiseAlltoall),
            flat(ALLTOALL, "bruck", Rotations::bruckAlltoall),
            flat(ALLTOALL, "linear", Rotations::linearAlltoall),
            flat(ALLTOALL, "spread", Rotations::spreadAlltoall),
            flat(GATHER, "binomial", Trees::binomialGather),
            flat(GATHER, "linear", Trees::linearGather),
            flat(SCATTER, "binomial", Trees::binomialScatter),
            flat(SCATTER, "linear", Trees::linearScatter),
            flat(BARRIER, "dissemination", (group, bytes) -> Rotations.dissemination(group)),
            flat(BARRIER, "recursive-doubling", Butterflies::doublingAllreduce),
            flat(BARRIER, "binomial", Algorithms::reduceThenBcast),
            flat(
                    BARRIER,
                    "linear",
                    (group, bytes) -> inTurn(Trees.linearReduce(group, 0), Trees.linearBcast(group, 0))),
            twoLevelAllreduce(BARRIER, "two-level", (group, bytes) -> Rotations.dissemination(group)),
            flat(PINGPONG, "direct", PointToPoint::pingpong),
            flat(STREAM, "direct", PointToPoint::stream),
            flat(Operation.BISTREAM, "direct", PointToPoint::bistream),
            flat(Operation.MULTISTREAM, "direct", PointToPoint::multistream),
            flat(Operation.FETCH, "direct", PointToPoint::fetch),
            flat(SENDRECV, "direct", PointToPoint::sendrecv));

    private Algorithms() {}

    public static List<String> names(Operation operation) {
        return ALL.stream()
                .filter(algorithm -> algorithm.operation() == operation)
                .map(Algorithm::name)
                .toList();
    }

    public static Optional<Algorithm> find(Operation operation, String name) {
        return ALL.stream()
                .filter(algorithm ->
                        algorithm.operation() == operation && algorithm.name().equals(name))
                .findFirst();
    }

    /** The part of a two-level reduction that stays within the nodes, for whatever then combines their results. */
    public static Schedule withinNodes(Operation operation, ProblemSize problem) {
        Group node = problem.eachNode();
        return new Schedule(
                problem.nodes(),
                problem.ranksPerNode(),
                operation == REDUCE
                        ? Trees.binomialReduce(node, problem.bytes())
                        : reduceThenBcast(node, problem.bytes()));
    }

    private static Algorithm flat(Operation operation, String name, OnGroup form) {
        return new Algorithm(operation, name, problem -> form.phases(problem.world(), problem.bytes()));
    }

    private static List<Phase> reduceThenBcast(Group group, double bytes) {
        return inTurn(Trees.binomialReduce(group, bytes), Trees.binomialBcast(group, bytes));
    }

    private static OnGroup scatterThen(OnGroup allgather) {
        return (group, bytes) -> {
            double blockBytes = bytes / group.size();
            return inTurn(Trees.binomialScatter(group, blockBytes), allgather.phases(group, blockBytes));
        };
    }

    private static Algorithm twoLevelAllreduce(Operation operation, String name, OnGroup betweenNodes) {
        return new Algorithm(
                operation,
                name,
                problem -> inTurn(
                        Trees.binomialReduce(problem.eachNode(), problem.bytes()),
                        betweenNodes.phases(problem.leaders(), problem.bytes()),
                        Trees.binomialBcast(problem.eachNode(), problem.bytes())));
    }

    private static List<Phase> twoLevelReduce(ProblemSize problem) {
        return inTurn(
                Trees.binomialReduce(problem.eachNode(), problem.bytes()),
                Trees.binomialReduce(problem.leaders(), problem.bytes()));
    }

    private static Algorithm twoLevelBcast(String name, OnGroup betweenNodes, OnGroup withinNodes) {
        return new Algorithm(
                BCAST,
                name,
                problem -> inTurn(
                        betweenNodes.phases(problem.leaders(), problem.bytes()),
                        withinNodes.phases(problem.eachNode(), problem.bytes())));
    }

    private static List<Phase> twoLevelAllgather(ProblemSize problem) {
        return inTurn(
                Trees.binomialGather(problem.eachNode(), problem.bytes()),
                Rotations.bruckAllgather(problem.leaders(), problem.bytes() * problem.ranksPerNode()),
                Trees.binomialBcast(problem.eachNode(), problem.bytes() * problem.ranks()));
    }
}
