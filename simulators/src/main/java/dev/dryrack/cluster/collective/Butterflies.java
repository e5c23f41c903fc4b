package dev.dryrack.cluster.collective;

import dev.dryrack.cluster.collective.Phase.Action;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;

/**
 * Recursive doubling and halving, in which partners differ in one bit.
 *
 * <p>They need a power of two. So the surplus members first fold their data into a neighbour, sit out the exchanges,
 * and are handed their result at the end.
 */
final class Butterflies {
    private Butterflies() {}

    static List<Phase> doublingAllreduce(Group group, double bytes) {
        Group core = group.powerOfTwo();
        List<Phase> phases = new ArrayList<>();
        phases.add(fold(group, Payload.whole(bytes), Action.REDUCE));
        for (int bit = 1; bit < core.size(); bit *= 2) {
            phases.add(exchange("exchange", core, bit, Payload.whole(bytes), Action.REDUCE));
        }
        phases.add(unfold(group, Payload.whole(bytes)));
        return phases;
    }

    /** Reduce-scatter by halving, nearest partner first, then the same steps in reverse as an allgather. */
    static List<Phase> rabenseifnerAllreduce(Group group, double bytes) {
        Group core = group.powerOfTwo();
        List<Phase> phases = halve(group, bytes);
        for (int bit = core.size() / 2; bit > 0; bit /= 2) {
            phases.add(exchange("allgather", core, bit, share(core, bytes, bit, true), Action.KEEP));
        }
        phases.add(unfold(group, Payload.whole(bytes)));
        return phases;
    }

    /** Reduce-scatter by halving, then a gather to the root. */
    static List<Phase> rabenseifnerReduce(Group group, double bytes) {
        Group core = group.powerOfTwo();
        List<Phase> phases = halve(group, bytes);
        for (int bit = core.size() / 2; bit > 0; bit /= 2) {
            Pairs upperHalf = new Pairs(bit, 1, bit, -bit);
            phases.add(new Phase("gather", core, upperHalf, share(core, bytes, bit, true), Action.KEEP));
        }
        return phases;
    }

    /** Farthest partner first, so that each member ends with its own block. */
    static List<Phase> halvingReduceScatter(Group group, double blockBytes) {
        Group core = group.powerOfTwo();
        List<Phase> phases = new ArrayList<>();
        phases.add(fold(group, Payload.whole(blockBytes * group.size()), Action.REDUCE));
        for (int bit = core.size() / 2; bit > 0; bit /= 2) {
            int mask = bit;
            Payload partnersHalf = blocksAround(core, blockBytes, bit, sender -> sender ^ mask);
            phases.add(exchange("reduce-scatter", core, bit, partnersHalf, Action.REDUCE));
        }
        phases.add(unfold(group, Payload.of(blockBytes, 1, (message, index) -> message.to())));
        return phases;
    }

    static List<Phase> doublingAllgather(Group group, double blockBytes) {
        Group core = group.powerOfTwo();
        List<Phase> phases = new ArrayList<>();
        phases.add(fold(group, Payload.of(blockBytes, 1, (message, index) -> message.from()), Action.KEEP));
        for (int bit = 1; bit < core.size(); bit *= 2) {
            Payload gathered = blocksAround(core, blockBytes, bit, sender -> sender);
            phases.add(exchange("allgather", core, bit, gathered, Action.KEEP));
        }
        phases.add(unfold(group, Payload.whole(blockBytes * group.size())));
        return phases;
    }

    private static List<Phase> halve(Group group, double bytes) {
        Group core = group.powerOfTwo();
        List<Phase> phases = new ArrayList<>();
        phases.add(fold(group, Payload.whole(bytes), Action.REDUCE));
        for (int bit = 1; bit < core.size(); bit *= 2) {
            phases.add(exchange("reduce-scatter", core, bit, share(core, bytes, bit, false), Action.REDUCE));
        }
        return phases;
    }

    /** The blocks that a member keeps after halving on this bit: those that agree with it up to that bit. */
    private static Payload share(Group core, double bytes, int bit, boolean senders) {
        int period = 2 * bit;
        return Payload.of(
                bytes / core.size(),
                core.size() / period,
                (message, index) -> index * period + (senders ? message.from() : message.to()) % period);
    }

    /** The blocks of the aligned run of {@code width} members around an owner, and of those folded into them. */
    private static Payload blocksAround(Group core, double blockBytes, int width, IntUnaryOperator owner) {
        IntUnaryOperator start = sender -> owner.applyAsInt(sender) & -width;
        Payload.Contents contents = (message, index) -> index + core.unfolded(start.applyAsInt(message.from()));
        if (core.doubled() == 0) {
            return Payload.of(blockBytes, width, contents);
        }
        return Payload.uneven(
                blockBytes,
                sender -> core.unfolded(start.applyAsInt(sender) + width) - core.unfolded(start.applyAsInt(sender)),
                contents);
    }

    private static Phase exchange(String name, Group core, int bit, Payload payload, Action action) {
        return new Phase(name, core, XorExchange.once(core.size(), bit), payload, action);
    }

    private static Phase fold(Group group, Payload payload, Action action) {
        return new Phase("fold", group, new Pairs(1, 2, group.powerOfTwo().doubled(), -1), payload, action);
    }

    private static Phase unfold(Group group, Payload payload) {
        return new Phase("unfold", group, new Pairs(0, 2, group.powerOfTwo().doubled(), 1), payload, Action.KEEP);
    }
}
