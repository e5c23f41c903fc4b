package dev.dryrack.cluster.replay;

import com.carrotsearch.hppc.IntArrayList;
import com.carrotsearch.hppc.IntIntHashMap;
import dev.dryrack.cluster.collective.Operation;
import dev.dryrack.cluster.program.Program;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Matches the ranks' collectives as MPI and NCCL do: each member's nth call in a group is the same call. */
final class CollectiveCalls {
    static final String WORLD = "";
    static final String UNSIZED =
            "a collective whose size is not recorded takes the shortest time that any of its ranks recorded, and loads no link";

    private static final int MAX_SHAPES = 200_000;

    /** The ranks that call collectives under one name. */
    static final class RankGroup {
        private final String name;
        private final IntArrayList calls = new IntArrayList();
        private final IntIntHashMap callsMade = new IntIntHashMap();

        /** As the trace lists them, if it does. */
        private List<Integer> listed;

        /** Known when all is read. */
        private int[] ranks = new int[0];

        private final IntIntHashMap places = new IntIntHashMap();

        private RankGroup(String name, List<Integer> listed) {
            this.name = name;
            this.listed = listed;
        }

        int size() {
            return ranks.length;
        }

        /** Its ranks from the root round, since every schedule has its root first. */
        int[] ranksFrom(int root) {
            return IntStream.range(0, ranks.length)
                    .map(member -> ranks[(member + root) % ranks.length])
                    .toArray();
        }

        /** How many of them the trace holds. */
        int recorded() {
            return callsMade.size();
        }
    }

    /**
     * What equal calls share.
     *
     * @param operation null if the trace does not say what moves, so that the recorded time has to do
     * @param amount a rank's input in bytes: its block for a gather or an allgather, and else its whole buffer. Without
     *     an operation, microseconds
     * @param perPeer whether the amount is for each peer, whatever the operation
     */
    record CallShape(RankGroup group, @Nullable Operation operation, double amount, boolean perPeer, int root) {
        /** As {@link Operation} counts them. */
        double bytes() {
            boolean whole = operation == Operation.ALLTOALL
                    || operation == Operation.REDUCE_SCATTER
                    || operation == Operation.SCATTER;
            return whole && !perPeer ? amount / group.size() : amount;
        }

        private String describe() {
            return (operation == null ? "a collective of unknown size" : operation.toString())
                    + (root == 0 ? "" : " with root " + root);
        }
    }

    private record GroupKey(String name, List<Integer> listed) {}

    private final Trace trace;
    private final Map<GroupKey, RankGroup> groups = new LinkedHashMap<>();
    private final Map<CallShape, CallShape> distinct = new HashMap<>();

    // For each call.
    private final List<CallShape> shapes = new ArrayList<>();
    private final IntArrayList firstJoins = new IntArrayList();

    private final IntArrayList joins = new IntArrayList();

    CollectiveCalls(Trace trace) {
        this.trace = trace;
    }

    /** @param listed its ranks, or none if the trace does not say. They are then all for the world, and else its callers */
    RankGroup group(String name, List<Integer> listed) {
        return groups.computeIfAbsent(new GroupKey(name, listed), key -> {
            trace.requireRoom(groups.size(), MAX_SHAPES, "groups");
            return new RankGroup(name, checked(listed));
        });
    }

    /** Gives the ranks of a group that its callers only name. */
    void list(String name, List<Integer> ranks) {
        group(name, List.of()).listed = checked(ranks);
    }

    /** The ranks in a list. What is no number becomes -1, which a group refuses. */
    static List<Integer> ranksIn(JsonNode list) {
        return list.valueStream().map(rank -> rank.asInt(-1)).toList();
    }

    private List<Integer> checked(List<Integer> ranks) {
        if (!ranks.isEmpty()) {
            if (Collections.min(ranks) < 0 || ranks.stream().distinct().count() < ranks.size()) {
                throw trace.error("expected a group of different ranks, from 0");
            }
            trace.nameRanks(Collections.max(ranks) + 1);
        }
        return ranks;
    }

    /** Adds the current rank's next call in the shape's group. */
    int join(int label, CallShape shape) {
        RankGroup group = shape.group;
        int turn = group.callsMade.addTo(trace.rank(), 1) - 1;
        boolean first = turn == group.calls.size();
        int call = first ? shapes.size() : group.calls.get(turn);
        int join = trace.join(label, call);
        joins.add(join);
        if (first) {
            group.calls.add(call);
            shapes.add(shared(shape));
            firstJoins.add(join);
        } else if (!shape.equals(shapes.get(call))) {
            shapes.set(call, shared(reconciled(call, shape)));
        }
        return join;
    }

    /** Adds a send or a receive of which only the time is known. */
    int withNoPeer(int label, double microseconds) {
        trace.assume("sends and receives that name no peer keep their recorded time, and load no link");
        return join(label, new CallShape(group("alone", List.of(trace.rank())), null, microseconds, false, 0));
    }

    private CallShape shared(CallShape shape) {
        trace.requireRoom(distinct.size(), MAX_SHAPES, "different collectives");
        return distinct.computeIfAbsent(shape, unseen -> unseen);
    }

    private CallShape reconciled(int call, CallShape shape) {
        CallShape known = shapes.get(call);
        if (shape.operation == null || known.operation == null) {
            // The rank that came last waited least.
            return shape.operation == null && (known.operation != null || known.amount < shape.amount) ? known : shape;
        }
        if (shape.operation != known.operation || shape.root != known.root) {
            throw trace.error("it calls " + shape.describe() + ", where " + trace.where(firstJoins.get(call))
                    + " calls " + known.describe());
        }
        trace.assume("where the ranks of a collective give different sizes, the largest is taken");
        return shape.amount > known.amount ? shape : known;
    }

    /** Settles each group's ranks and each rank's place in its calls, and gives the calls in their order. */
    List<CallShape> close(int worldSize) {
        Program program = trace.program;
        groups.values().stream().filter(group -> !group.calls.isEmpty()).forEach(group -> settle(group, worldSize));
        for (int i = 0; i < joins.size(); i++) {
            int join = joins.get(i);
            CallShape shape = shapes.get(program.callOf(join));
            RankGroup group = shape.group;
            if (!group.places.containsKey(program.rankOf(join))) {
                throw trace.error(
                        join,
                        "it is not in the group " + Trace.shortened(group.name) + ", whose " + program.describe(join)
                                + " it calls");
            }
            if (shape.root < 0 || shape.root >= group.size()) {
                throw trace.error(join, "expected a root from 0 to " + (group.size() - 1) + ", not " + shape.root);
            }
            program.seat(join, Math.floorMod(group.places.get(program.rankOf(join)) - shape.root, group.recorded()));
        }
        return shapes;
    }

    private void settle(RankGroup group, int worldSize) {
        if (!group.listed.isEmpty()) {
            group.ranks = group.listed.stream().mapToInt(rank -> rank).toArray();
        } else if (group.name.equals(WORLD)) {
            group.ranks = IntStream.range(0, worldSize).toArray();
        } else {
            group.ranks =
                    Arrays.stream(group.callsMade.keys().toArray()).sorted().toArray();
        }
        for (int rank : group.ranks) {
            if (trace.holds(rank)) {
                group.places.put(rank, group.places.size());
                int made = group.callsMade.get(rank);
                if (made < group.calls.size()) {
                    int join = firstJoins.get(group.calls.get(made));
                    throw trace.error(
                            join,
                            "rank " + rank + " never joins its " + trace.program.describe(join) + ": it makes " + made
                                    + " of the group's " + group.calls.size() + " calls");
                }
            }
        }
    }
}
