package dev.dryrack.cluster.collective;

import dev.dryrack.cluster.collective.Phase.Action;
import java.util.List;

/** The benchmarks that are not collectives. Those for two ranks run from the first rank to the last. */
final class PointToPoint {
    private PointToPoint() {}

    static List<Phase> pingpong(Group group, double bytes) {
        return List.of(sends(group, bytes, 1));
    }

    /** A window of sends, and the empty reply that osu_bw waits for. */
    static List<Phase> stream(Group group, double bytes) {
        int last = group.size() - 1;
        Phase reply = new Phase("reply", group, new Pairs(last, 1, 1, -last), Payload.whole(0), Action.KEEP);
        return last == 0 ? List.of() : List.of(sends(group, bytes, Operation.WINDOW), reply);
    }

    /** Both ends send a window at once. osu_bibw needs no reply, since each waits for the other's window. */
    static List<Phase> bistream(Group group, double bytes) {
        int last = group.size() - 1;
        return last == 0
                ? List.of()
                : List.of(
                        new Phase("send", group, new Swap(last, Operation.WINDOW), Payload.whole(bytes), Action.KEEP));
    }

    /** As osu_mbw_mr pairs its ranks. An odd one is left out. */
    static List<Phase> multistream(Group group, double bytes) {
        int pairs = group.size() / 2;
        Pairs out = new Pairs(0, 1, pairs, pairs, Operation.WINDOW);
        return pairs == 0
                ? List.of()
                : List.of(
                        new Phase("send", group, out, Payload.whole(bytes), Action.KEEP),
                        new Phase("reply", group, new Pairs(pairs, 1, pairs, -pairs), Payload.whole(0), Action.KEEP));
    }

    /** The last rank asks, and the first answers. */
    static List<Phase> fetch(Group group, double bytes) {
        int last = group.size() - 1;
        Phase request = new Phase("request", group, new Pairs(last, 1, 1, -last), Payload.whole(0), Action.KEEP);
        return last == 0 ? List.of() : List.of(request, sends(group, bytes, 1));
    }

    static List<Phase> sendrecv(Group group, double bytes) {
        Payload own = Payload.of(bytes, 1, (message, index) -> message.from());
        return group.size() == 1
                ? List.of()
                : List.of(new Phase("sendrecv", group, Shift.once(group.size(), 1), own, Action.KEEP));
    }

    private static Phase sends(Group group, double bytes, int count) {
        int last = group.size() - 1;
        return new Phase(
                "send", group, new Pairs(0, 1, Math.min(1, last), last, count), Payload.whole(bytes), Action.KEEP);
    }
}
