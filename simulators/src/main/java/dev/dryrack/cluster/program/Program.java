package dev.dryrack.cluster.program;

import dev.dryrack.cluster.mpi.SingleMessages;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntConsumer;

/**
 * Each rank's graph of operations: computing, pausing, sending, receiving, and joining an {@link Exchange}.
 *
 * <p>Operations are numbered as they are added. One starts when those of its rank that it depends on have ended, and
 * its lane is free. An operation takes 32 bytes and a dependency 8.
 *
 * <p>Where ranks behave alike, one rank of the program may stand for many of the fabric's. Its exchanges are then flows
 * that carry the traffic of them all.
 */
public final class Program {
    /** As a receive's source or tag. */
    public static final int ANY = SingleMessages.ANY;

    private static final int TYPE_BITS = 3;
    private static final int LANE_BITS = 12;

    public static final int MAX_LABELS = 1 << 16;
    public static final int MAX_LANES = 1 << LANE_BITS;

    static final int NONE = -1;

    public enum Type {
        COMPUTE,
        PAUSE,
        SEND,
        RECEIVE,
        JOIN
    }

    /**
     * What operations are called.
     *
     * @param name on a timeline
     * @param category under which a rank's waiting for them is summed
     */
    public record Label(String name, String category) {}

    private static final Type[] TYPES = Type.values();

    // An operation's columns. Its kind holds its type, lane and label.
    private static final int KIND = 0;
    private static final int RANK = 1;
    private static final int PEER_OR_CALL = 2;
    private static final int TAG_OR_MEMBER = 3;
    private static final int AMOUNT = 4;
    private static final int DEPENDENCIES = 6;
    private static final int LAST_EDGE = 7;

    // An edge's columns. The edges from one operation are a list.
    private static final int FOLLOWER = 0;
    private static final int EARLIER_EDGE = 1;

    private final Rows operations = new Rows(8);
    private final Rows edges = new Rows(2);
    private final List<Label> labels = new ArrayList<>();
    private final Map<Label, Integer> labelNumbers = new HashMap<>();
    private final List<Exchange> calls = new ArrayList<>();
    private final BitSet takesWildcards = new BitSet();
    private int ranks;
    private boolean hasSingleMessages;

    /** @param ranks the fewest that it has; an operation of a later rank adds to them */
    public Program(int ranks) {
        this.ranks = ranks;
    }

    public int ranks() {
        return ranks;
    }

    public int operations() {
        return operations.size();
    }

    public int edges() {
        return edges.size();
    }

    /** The number of a label, of which there may be {@link #MAX_LABELS}. */
    public int label(String name, String category) {
        return labelNumbers.computeIfAbsent(new Label(name, category), label -> {
            labels.add(label);
            return Objects.checkIndex(labels.size() - 1, MAX_LABELS);
        });
    }

    public int compute(int rank, int label, double microseconds) {
        return add(Type.COMPUTE, rank, label, 0, 0, microseconds);
    }

    /** Time that is neither computing nor communication, and hides neither: a host that prepares a GPU's next kernel. */
    public int pause(int rank, int label, double microseconds) {
        return add(Type.PAUSE, rank, label, 0, 0, microseconds);
    }

    /** Changes how long a computation or a pause takes. */
    public void setTime(int operation, double microseconds) {
        operations.setDouble(operation, AMOUNT, microseconds);
    }

    /** @param tag from 0; or below {@link #ANY} for a part of a collective, which no wildcard takes */
    public int send(int rank, int label, int to, int tag, double bytes) {
        hasSingleMessages = true;
        return add(Type.SEND, rank, label, to, tag, bytes);
    }

    public int receive(int rank, int label, int from, int tag) {
        hasSingleMessages = true;
        if (from == ANY || tag == ANY) {
            takesWildcards.set(rank);
        }
        return add(Type.RECEIVE, rank, label, from, tag, 0);
    }

    /** Adds one call of an exchange, which each of its members must then {@link #join}. */
    public int call(Exchange exchange) {
        calls.add(exchange);
        return calls.size() - 1;
    }

    public int join(int rank, int label, int call, int member) {
        return add(Type.JOIN, rank, label, call, member, 0);
    }

    /** Says which member a rank is in the call that it joins, for a reader that learns of a group's ranks last. */
    public void seat(int join, int member) {
        operations.set(join, TAG_OR_MEMBER, member);
    }

    public int callOf(int join) {
        return peerOrCall(join);
    }

    /** An operation starts only when an earlier one of its rank has ended. */
    public void after(int operation, int earlier) {
        addEdge(earlier, operation, operation);
    }

    /** An operation starts only when an earlier one of its rank has started, as after a non-blocking send. */
    public void afterStartOf(int operation, int earlier) {
        addEdge(earlier, operation, ~operation);
    }

    /** A rank's operations of one lane take turns, in the order in which they become ready. Lanes count from 1. */
    public void putInLane(int operation, int lane) {
        operations.set(
                operation, KIND, operations.get(operation, KIND) | Objects.checkIndex(lane, MAX_LANES) << TYPE_BITS);
    }

    private int add(Type type, int rank, int label, int peerOrCall, int tagOrMember, double amount) {
        int operation = operations.add();
        operations.set(operation, KIND, type.ordinal() | label << (TYPE_BITS + LANE_BITS));
        ranks = Math.max(ranks, rank + 1);
        operations.set(operation, RANK, rank);
        operations.set(operation, PEER_OR_CALL, peerOrCall);
        operations.set(operation, TAG_OR_MEMBER, tagOrMember);
        operations.setDouble(operation, AMOUNT, amount);
        operations.set(operation, LAST_EDGE, NONE);
        return operation;
    }

    private void addEdge(int from, int to, int follower) {
        int edge = edges.add();
        edges.set(edge, FOLLOWER, follower);
        edges.set(edge, EARLIER_EDGE, operations.get(from, LAST_EDGE));
        operations.set(from, LAST_EDGE, edge);
        operations.set(to, DEPENDENCIES, operations.get(to, DEPENDENCIES) + 1);
    }

    public int rankOf(int operation) {
        return operations.get(operation, RANK);
    }

    /** In words, for an error: "receive from rank 3 with tag 7". */
    public String describe(int operation) {
        int peer = peerOrCall(operation);
        int tag = tagOrMember(operation);
        String name = labels.get(labelOf(operation)).name();
        String ofMessage = (peer == ANY ? "any rank" : "rank " + peer)
                + (tag < ANY ? " in " + name : tag == ANY ? " with any tag" : " with tag " + tag);
        return switch (type(operation)) {
            case SEND -> "send to " + ofMessage;
            case RECEIVE -> "receive from " + ofMessage;
            case COMPUTE, PAUSE, JOIN -> name;
        };
    }

    public Type type(int operation) {
        return TYPES[operations.get(operation, KIND) & ((1 << TYPE_BITS) - 1)];
    }

    int laneOf(int operation) {
        return operations.get(operation, KIND) >>> TYPE_BITS & (MAX_LANES - 1);
    }

    int labelOf(int operation) {
        return operations.get(operation, KIND) >>> (TYPE_BITS + LANE_BITS);
    }

    int peerOrCall(int operation) {
        return operations.get(operation, PEER_OR_CALL);
    }

    int tagOrMember(int operation) {
        return operations.get(operation, TAG_OR_MEMBER);
    }

    /** Microseconds of computing or pausing, or bytes to send. */
    double amount(int operation) {
        return operations.getDouble(operation, AMOUNT);
    }

    int dependencies(int operation) {
        return operations.get(operation, DEPENDENCIES);
    }

    /** Visits those that wait for the operation's start, or for its end, the one that was added last first. */
    void forEachFollower(int operation, boolean ofStart, IntConsumer visitor) {
        for (int edge = operations.get(operation, LAST_EDGE); edge != NONE; edge = edges.get(edge, EARLIER_EDGE)) {
            int follower = edges.get(edge, FOLLOWER);
            if ((follower < 0) == ofStart) {
                visitor.accept(ofStart ? ~follower : follower);
            }
        }
    }

    List<Label> labels() {
        return labels;
    }

    List<Exchange> calls() {
        return calls;
    }

    boolean takesWildcards(int rank) {
        return takesWildcards.get(rank);
    }

    boolean hasSingleMessages() {
        return hasSingleMessages;
    }
}
