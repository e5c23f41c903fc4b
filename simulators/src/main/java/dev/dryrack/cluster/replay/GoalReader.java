package dev.dryrack.cluster.replay;

import dev.dryrack.cluster.program.Program;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads LogGOPSim's GOAL, in which only the stated dependencies order a rank's operations.
 *
 * <pre>
 * num_ranks 2
 * rank 0 {
 * a: calc 1000
 * b: send 64b to 1 tag 7
 * b requires a
 * }
 * </pre>
 */
final class GoalReader {
    private final Trace trace;
    private final TraceWords words;
    private final int calc;
    private final int send;
    private final int recv;

    /** Of the rank whose braces are open. */
    private @Nullable NamedOperations labelled;

    private int ranks;

    /** The next word of the line. */
    private int at;

    GoalReader(Trace trace, InputStream in) throws IOException {
        this.trace = trace;
        words = new TraceWords(in, trace, true);
        calc = trace.label("calc", Trace.COMPUTING);
        send = trace.label("send", Trace.MESSAGES);
        recv = trace.label("recv", Trace.MESSAGES);
    }

    void read() throws IOException {
        while (words.nextLine()) {
            at = 0;
            while (at < words.count()) {
                if (labelled == null) {
                    readHeading();
                } else {
                    readStatement(labelled);
                }
            }
        }
        if (labelled != null) {
            throw trace.error("expected } before the file ends");
        }
    }

    private void readHeading() {
        if (ranks == 0) {
            require("num_ranks");
            ranks = words.integer(at++, "a number of ranks");
            trace.nameRanks(ranks);
            return;
        }
        require("rank");
        trace.beginRank(rank(0));
        labelled = new NamedOperations(trace, false);
    }

    private void readStatement(NamedOperations operations) {
        if (take("{")) {
            return;
        }
        if (take("}")) {
            operations.close("it names a label that this rank does not have");
            labelled = null;
            trace.onRank(Trace.NONE);
        } else if (words.is(at + 1, "requires") || words.is(at + 1, "irequires")) {
            if (at + 2 >= words.count()) {
                throw words.expected(at + 2, "a label");
            }
            operations.depend(words.hash(at), words.hash(at + 2), words.is(at + 1, "irequires"));
            at += 3;
        } else if (words.is(at + 1, ":")) {
            int label = at;
            at += 2;
            if (!operations.define(words.hash(label), readOperation())) {
                throw words.expected(label, "a label that is new to this rank");
            }
        } else {
            readOperation();
        }
    }

    private int readOperation() {
        if (take("calc")) {
            int operation = trace.compute(calc, words.amount(at++, "nanoseconds") / 1e3);
            trace.program.putInLane(operation, 1 + option("cpu", 0, Program.MAX_LANES - 2));
            return operation;
        }
        boolean sends = take("send");
        if (!sends && !take("recv")) {
            throw words.expected(at, "send, recv, calc, or a label with requires or irequires");
        }
        boolean hasUnit = words.dropSuffix(at, 'b');
        double bytes = words.amount(at++, "a size such as 64b");
        if (!hasUnit) {
            require("b");
        }
        require(sends ? "to" : "from");
        int least = sends ? 0 : Program.ANY;
        int peer = rank(least);
        int tag = option("tag", least, Integer.MAX_VALUE);
        if ((option("cpu", 0, Integer.MAX_VALUE) | option("nic", 0, Integer.MAX_VALUE)) != 0) {
            trace.assume("a message's cpu and nic are not followed: the machine's MPI picks the port");
        }
        return sends ? trace.send(send, peer, tag, bytes) : trace.receive(recv, peer, tag);
    }

    private int rank(int least) {
        return within("a rank", least, ranks - 1);
    }

    private int option(String name, int least, int most) {
        return take(name) ? within(name, least, most) : 0;
    }

    private int within(String what, int least, int most) {
        int value = words.integer(at, what);
        if (value < least || value > most) {
            throw words.expected(at, what + " from " + least + " to " + most);
        }
        at++;
        return value;
    }

    private boolean take(String keyword) {
        boolean found = words.is(at, keyword);
        at += found ? 1 : 0;
        return found;
    }

    private void require(String keyword) {
        if (!take(keyword)) {
            throw words.expected(at, keyword);
        }
    }
}
