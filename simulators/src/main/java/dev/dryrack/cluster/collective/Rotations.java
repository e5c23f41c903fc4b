package dev.dryrack.cluster.collective;

import static java.lang.Math.floorMod;

import dev.dryrack.cluster.collective.Phase.Action;
import java.util.ArrayList;
import java.util.List;

/** Algorithms in which all members send the same distance around a circle: rings, pairwise, Bruck, dissemination. */
final class Rotations {
    /** The sends and receives that a linear alltoall has posted at once, as in MPICH. */
    static final int LINEAR_WINDOW = 32;

    private Rotations() {}

    static List<Phase> ringAllgather(Group group, double blockBytes) {
        return ring("allgather", group, blockBytes, 0, Action.KEEP);
    }

    /** A block starts one member past its owner, and so ends its round trip there. */
    static List<Phase> ringReduceScatter(Group group, double blockBytes) {
        return ring("reduce-scatter", group, blockBytes, 1, Action.REDUCE);
    }

    static List<Phase> ringAllreduce(Group group, double bytes) {
        double blockBytes = bytes / group.size();
        return Schedule.inTurn(ringReduceScatter(group, blockBytes), ringAllgather(group, blockBytes));
    }

    private static List<Phase> ring(String name, Group group, double blockBytes, int lag, Action action) {
        Payload block = Payload.of(
                blockBytes, 1, (message, index) -> floorMod(message.from() - message.round() - lag, group.size()));
        return List.of(new Phase(name, group, Shift.ring(group.size()), block, action));
    }

    static List<Phase> pairwiseReduceScatter(Group group, double blockBytes) {
        Payload block = Payload.of(blockBytes, 1, (message, index) -> message.to());
        return List.of(new Phase("reduce-scatter", group, Shift.pairwise(group.size()), block, Action.REDUCE));
    }

    static List<Phase> pairwiseAlltoall(Group group, double blockBytes) {
        int size = group.size();
        Pattern partners = Integer.bitCount(size) == 1 ? new XorExchange(size, 1, size - 1) : Shift.pairwise(size);
        return List.of(direct(group, partners, blockBytes));
    }

    static List<Phase> linearAlltoall(Group group, double blockBytes) {
        int windows = (group.size() - 1) / LINEAR_WINDOW;
        return inWindows(group, new Shift(group.size(), 1, LINEAR_WINDOW, LINEAR_WINDOW, windows), blockBytes);
    }

    /** Each window's partners lie evenly round the circle, so that a node's memory and its ports are busy together. */
    static List<Phase> spreadAlltoall(Group group, double blockBytes) {
        int windows = (group.size() - 1) / LINEAR_WINDOW;
        return inWindows(group, new Shift(group.size(), 1, 1, LINEAR_WINDOW, windows, windows), blockBytes);
    }

    private static List<Phase> inWindows(Group group, Shift fullWindows, double blockBytes) {
        int size = group.size();
        int rest = (size - 1) % LINEAR_WINDOW;
        return List.of(
                direct(group, fullWindows, blockBytes),
                direct(group, new Shift(size, size - rest, rest, rest, 1), blockBytes));
    }

    private static Phase direct(Group group, Pattern partners, double blockBytes) {
        long size = group.size();
        Payload block = Payload.of(blockBytes, 1, (message, index) -> message.from() * size + message.to());
        return new Phase("alltoall", group, partners, block, Action.KEEP);
    }

    /** A block bound for the member d ahead moves once for each bit of d. */
    static List<Phase> bruckAlltoall(Group group, double blockBytes) {
        long size = group.size();
        List<Phase> phases = new ArrayList<>();
        for (int distance = 1; distance < size; distance *= 2) {
            long bit = distance;
            long withBit = size / (2 * bit) * bit + Math.max(0, size % (2 * bit) - bit);
            Payload blocks = Payload.of(blockBytes, withBit, (message, index) -> {
                long travelled = index % bit;
                long origin = floorMod(message.from() - travelled, size);
                long ahead = index / bit * 2 * bit + bit + travelled;
                return origin * size + (origin + ahead) % size;
            });
            phases.add(new Phase("alltoall", group, Shift.once(group.size(), distance), blocks, Action.REPACK));
        }
        return phases;
    }

    static List<Phase> bruckAllgather(Group group, double blockBytes) {
        int size = group.size();
        List<Phase> phases = new ArrayList<>();
        for (int distance = 1; distance < size; distance *= 2) {
            Payload held = Payload.of(
                    blockBytes,
                    Math.min(distance, size - distance),
                    (message, index) -> (index + message.from()) % size);
            phases.add(new Phase("allgather", group, Shift.once(size, -distance), held, Action.ROTATE));
        }
        return phases;
    }

    static List<Phase> dissemination(Group group) {
        List<Phase> phases = new ArrayList<>();
        for (int distance = 1; distance < group.size(); distance *= 2) {
            phases.add(new Phase("signal", group, Shift.once(group.size(), distance), Payload.whole(0), Action.KEEP));
        }
        return phases;
    }
}
