package dev.dryrack.cluster.replay;

import com.carrotsearch.hppc.IntArrayDeque;
import com.carrotsearch.hppc.IntArrayList;
import java.util.LinkedHashMap;
import java.util.Map;

/** A rank whose calls follow each other, with the non-blocking ones that it has yet to wait for. */
final class MpiProcess {
    private record Envelope(int source, int destination, int tag) {}

    private final Trace trace;
    private final int waiting;

    /** The last call that blocked. */
    private int last = Trace.NONE;

    /** An operation, its source, destination and tag for each request. They are filed only when one is asked for. */
    private final IntArrayList posted = new IntArrayList(0);

    private Map<Envelope, IntArrayDeque> filed = Map.of();

    /** Of an element, where a call names no type. */
    int defaultTypeBytes = 1;

    /** How many collectives it has spelt out as messages. */
    int speltOut;

    MpiProcess(Trace trace, int waiting) {
        this.trace = trace;
        this.waiting = waiting;
    }

    void call(int operation) {
        last = trace.after(operation, last);
    }

    /** Makes some calls at once, and waits for them all. */
    void callTogether(int... operations) {
        int done = trace.after(trace.compute(waiting, 0), last);
        for (int operation : operations) {
            trace.after(done, trace.after(operation, last));
        }
        last = done;
    }

    void post(int operation, int source, int destination, int tag) {
        posted.add(trace.after(operation, last), source);
        posted.add(destination, tag);
    }

    /** Waits for the oldest such request, and says whether there is one. */
    boolean waitFor(int source, int destination, int tag) {
        filed = filed.isEmpty() ? new LinkedHashMap<>() : filed;
        for (int i = 0; i < posted.size(); i += 4) {
            filed.computeIfAbsent(
                            new Envelope(posted.get(i + 1), posted.get(i + 2), posted.get(i + 3)),
                            unseen -> new IntArrayDeque(1))
                    .addLast(posted.get(i));
        }
        posted.elementsCount = 0;
        Envelope envelope = new Envelope(source, destination, tag);
        IntArrayDeque requests = filed.get(envelope);
        if (requests == null) {
            return false;
        }
        call(trace.after(trace.compute(waiting, 0), requests.removeFirst()));
        if (requests.isEmpty()) {
            filed.remove(envelope);
        }
        return true;
    }

    void waitForAll() {
        call(trace.compute(waiting, 0));
        for (int i = 0; i < posted.size(); i += 4) {
            trace.after(last, posted.get(i));
        }
        filed.values()
                .forEach(requests -> requests.iterator().forEachRemaining(request -> trace.after(last, request.value)));
        posted.elementsCount = 0;
        filed = Map.of();
    }
}
