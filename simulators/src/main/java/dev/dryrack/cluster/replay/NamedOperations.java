package dev.dryrack.cluster.replay;

import com.carrotsearch.hppc.IntArrayList;
import com.carrotsearch.hppc.LongArrayList;
import com.carrotsearch.hppc.LongIntHashMap;
import dev.dryrack.cluster.program.Program;

/** One rank's operations under the names that its file gives them, which a dependency may use before they are defined. */
final class NamedOperations {
    private final Trace trace;
    private final boolean sendsAreBuffered;
    private final LongIntHashMap operations = new LongIntHashMap();

    // The dependencies that wait for a name: two names each, and the place, negated if it is on a start.
    private final LongArrayList earlyNames = new LongArrayList();
    private final IntArrayList earlyPlaces = new IntArrayList();

    /** @param sendsAreBuffered whether a receive that follows a send is posted as soon as that has started */
    NamedOperations(Trace trace, boolean sendsAreBuffered) {
        this.trace = trace;
        this.sendsAreBuffered = sendsAreBuffered;
    }

    /** Says whether the name was free. */
    boolean define(long name, int operation) {
        return operations.putIfAbsent(name, operation);
    }

    void depend(long name, long onName, boolean onStart) {
        if (!link(name, onName, onStart)) {
            trace.requireRoom(earlyPlaces.size(), Trace.MAX_OPERATIONS, "dependencies ahead of their operations");
            earlyNames.add(name, onName);
            earlyPlaces.add(onStart ? -trace.place() : trace.place());
        }
    }

    /** Whether no operation depends on one that comes later. */
    boolean isInOrder() {
        return earlyPlaces.isEmpty();
    }

    /** @param whenUnknown the error for a name that never came */
    void close(String whenUnknown) {
        int end = trace.place();
        for (int i = 0; i < earlyPlaces.size(); i++) {
            trace.at(Math.abs(earlyPlaces.get(i)));
            if (!link(earlyNames.get(2 * i), earlyNames.get(2 * i + 1), earlyPlaces.get(i) < 0)) {
                throw trace.error(whenUnknown);
            }
        }
        trace.at(end);
    }

    private boolean link(long name, long onName, boolean onStart) {
        int operation = operations.getOrDefault(name, Trace.NONE);
        int earlier = operations.getOrDefault(onName, Trace.NONE);
        if (operation == Trace.NONE || earlier == Trace.NONE) {
            return false;
        }
        boolean exchange = sendsAreBuffered
                && trace.program.type(earlier) == Program.Type.SEND
                && trace.program.type(operation) == Program.Type.RECEIVE;
        if (exchange) {
            trace.assume(
                    "a receive that follows a send is posted with it, since the trace counts on sends being buffered");
        }
        if (onStart || exchange) {
            trace.afterStartOf(operation, earlier);
        } else {
            trace.after(operation, earlier);
        }
        return true;
    }
}
