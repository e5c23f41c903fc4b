package dev.dryrack.cluster.fidelity;

import java.util.Arrays;

/**
 * The messages that are under way, as columns whose rows are reused, and each rank's inbox: a list of the messages
 * that were sent to it for steps that it has not reached.
 */
final class Messages {
    static final int NONE = -1;

    /** In an inbox, and not started: its sender waits. */
    static final byte HELD = 0;
    /** In an inbox, and on its way. */
    static final byte EARLY = 1;
    /** In an inbox, and there. */
    static final byte ARRIVED = 2;
    /** On its way to a receiver that waits for it. */
    static final byte EXPECTED = 3;

    final Clocks clocks = new Clocks(0);
    final int[] inbox;

    int[] next = new int[0];
    int[] sender = new int[0];
    int[] receiver = new int[0];
    long[] step = new long[0];
    double[] bytes = new double[0];
    byte[] state = new byte[0];
    boolean[] local = new boolean[0];
    boolean[] senderWaits = new boolean[0];

    private int free = NONE;

    Messages(int ranks) {
        inbox = new int[ranks];
        Arrays.fill(inbox, NONE);
    }

    int claim() {
        if (free == NONE) {
            grow();
        }
        int message = free;
        free = next[message];
        return message;
    }

    void release(int message) {
        next[message] = free;
        free = message;
    }

    void putInInbox(int message, byte as) {
        state[message] = as;
        next[message] = inbox[receiver[message]];
        inbox[receiver[message]] = message;
    }

    /** Takes the messages of one step out of a rank's inbox, and gives the first of them. They are linked by next. */
    int takeFromInbox(int rank, long ofStep) {
        int taken = NONE;
        int kept = NONE;
        int message = inbox[rank];
        while (message != NONE) {
            int following = next[message];
            if (step[message] == ofStep) {
                next[message] = taken;
                taken = message;
            } else {
                next[message] = kept;
                kept = message;
            }
            message = following;
        }
        inbox[rank] = kept;
        return taken;
    }

    private void grow() {
        int before = next.length;
        int rows = Math.max(inbox.length, before + before / 2 + 1);
        clocks.grow(rows);
        next = Arrays.copyOf(next, rows);
        sender = Arrays.copyOf(sender, rows);
        receiver = Arrays.copyOf(receiver, rows);
        step = Arrays.copyOf(step, rows);
        bytes = Arrays.copyOf(bytes, rows);
        state = Arrays.copyOf(state, rows);
        local = Arrays.copyOf(local, rows);
        senderWaits = Arrays.copyOf(senderWaits, rows);
        for (int row = rows - 1; row >= before; row--) {
            release(row);
        }
    }
}
