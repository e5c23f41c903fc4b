package dev.dryrack.cluster.collective;

import dev.dryrack.cluster.collective.Phase.Action;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;

/** Algorithms with a root: binomial trees, stars and pipelines. */
final class Trees {
    private static final int RADIX = 4;

    private Trees() {}

    static List<Phase> binomialBcast(Group group, double bytes) {
        return down("bcast", group, span -> Payload.whole(bytes));
    }

    /** A tree of radix 4: at each level, a member that has the data sends to three others in turn. */
    static List<Phase> knomialBcast(Group group, double bytes) {
        List<Phase> levels = new ArrayList<>();
        int size = group.size();
        for (int span = 1; span < size; span *= RADIX) {
            for (int offset = span; offset < Math.min(size, RADIX * span); offset += span) {
                Pairs edges = new Pairs(0, RADIX * span, (size - offset - 1) / (RADIX * span) + 1, offset);
                levels.add(0, new Phase("bcast", group, edges, Payload.whole(bytes), Action.KEEP));
            }
        }
        return levels;
    }

    static List<Phase> binomialReduce(Group group, double bytes) {
        return up("reduce", group, span -> Payload.whole(bytes), Action.REDUCE);
    }

    /** Each message has the blocks of the child's whole subtree. */
    static List<Phase> binomialScatter(Group group, double blockBytes) {
        return down(
                "scatter",
                group,
                span -> Payload.uneven(
                        blockBytes,
                        parent -> Math.min(span, group.size() - parent - span),
                        (message, index) -> index + message.firstRank() + message.to()));
    }

    static List<Phase> binomialGather(Group group, double blockBytes) {
        return up(
                "gather",
                group,
                span -> Payload.uneven(
                        blockBytes,
                        child -> Math.min(span, group.size() - child),
                        (message, index) -> index + message.firstRank() + message.from()),
                Action.KEEP);
    }

    static List<Phase> linearBcast(Group group, double bytes) {
        return List.of(new Phase("bcast", group, new Star(group.size(), false), Payload.whole(bytes), Action.KEEP));
    }

    static List<Phase> linearReduce(Group group, double bytes) {
        return List.of(new Phase("reduce", group, new Star(group.size(), true), Payload.whole(bytes), Action.REDUCE));
    }

    static List<Phase> linearScatter(Group group, double blockBytes) {
        Payload block = Payload.of(blockBytes, 1, (message, index) -> message.to());
        return List.of(new Phase("scatter", group, new Star(group.size(), false), block, Action.KEEP));
    }

    static List<Phase> linearGather(Group group, double blockBytes) {
        Payload block = Payload.of(blockBytes, 1, (message, index) -> message.from());
        return List.of(new Phase("gather", group, new Star(group.size(), true), block, Action.KEEP));
    }

    static List<Phase> pipelinedBcast(ProblemSize problem, int arity) {
        return pipelined(
                "bcast", problem, new SegmentPipeline(problem.ranks(), arity, problem.segments(), false), Action.KEEP);
    }

    static List<Phase> pipelinedReduce(ProblemSize problem, int arity) {
        return pipelined(
                "reduce",
                problem,
                new SegmentPipeline(problem.ranks(), arity, problem.segments(), true),
                Action.REDUCE);
    }

    private static List<Phase> pipelined(String name, ProblemSize problem, SegmentPipeline pipeline, Action action) {
        Payload segment = Payload.of(
                problem.bytes() / pipeline.segments(),
                1,
                (message, index) -> pipeline.segment(message.round(), message.from()));
        return List.of(new Phase(name, problem.world(), pipeline, segment, action));
    }

    /** A level joins each multiple of twice the span to the member one span above it. */
    private static List<Phase> down(String name, Group group, IntFunction<Payload> payload) {
        List<Phase> levels = new ArrayList<>();
        for (int span = Integer.highestOneBit(group.size() - 1); span > 0; span /= 2) {
            Pairs level = new Pairs(0, 2 * span, edges(group, span), span);
            levels.add(new Phase(name, group, level, payload.apply(span), Action.KEEP));
        }
        return levels;
    }

    private static List<Phase> up(String name, Group group, IntFunction<Payload> payload, Action action) {
        List<Phase> levels = new ArrayList<>();
        for (int span = 1; span < group.size(); span *= 2) {
            Pairs level = new Pairs(span, 2 * span, edges(group, span), -span);
            levels.add(new Phase(name, group, level, payload.apply(span), action));
        }
        return levels;
    }

    private static int edges(Group group, int span) {
        return (group.size() - span - 1) / (2 * span) + 1;
    }
}
