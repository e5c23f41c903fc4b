package dev.dryrack.cluster.replay;

import static java.util.Map.entry;

import dev.dryrack.cluster.collective.Operation;
import dev.dryrack.cluster.replay.CollectiveCalls.CallShape;
import dev.dryrack.cluster.replay.CollectiveCalls.RankGroup;
import dev.dryrack.cluster.replay.KinetoFile.Span;
import dev.dryrack.schema.Json;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/**
 * Finds what a profile's NCCL kernels did. Newer profiles say so on the kernel. Older ones have only the tensors' shapes,
 * on the host's span in which it was launched.
 */
final class KinetoCollectives {
    private static final Pattern RANK = Pattern.compile("\\d{1,9}");

    /** By a part of the name, in the order in which they are tried. */
    private static final List<Map.Entry<String, Operation>> OPERATIONS = List.of(
            entry("barrier", Operation.BARRIER),
            entry("allreduce", Operation.ALLREDUCE),
            entry("reducescatter", Operation.REDUCE_SCATTER),
            entry("allgather", Operation.ALLGATHER),
            entry("alltoall", Operation.ALLTOALL),
            entry("broadcast", Operation.BCAST),
            entry("reduce", Operation.REDUCE),
            entry("gather", Operation.GATHER),
            entry("scatter", Operation.SCATTER));

    /** Likewise. PyTorch writes a type as its scalar type, such as Long, or as C++ does, such as long int. */
    private static final List<Map.Entry<String, Integer>> TYPE_BYTES = List.of(
            entry("float8", 1),
            entry("float16", 2),
            entry("complexdouble", 16),
            entry("complexfloat", 8),
            entry("half", 2),
            entry("short", 2),
            entry("double", 8),
            entry("long", 8),
            entry("int64", 8),
            entry("int8", 1),
            entry("char", 1),
            entry("byte", 1),
            entry("bool", 1),
            entry("float", 4),
            entry("int", 4));

    private final Trace trace;
    private final KinetoFile file;

    // For each thread, by their starts.
    private final Map<Integer, NavigableMap<Double, Span>> annotations = new HashMap<>();
    private final Map<Integer, NavigableMap<Double, Span>> records = new HashMap<>();

    private final Map<List<String>, RankGroup> groups = new HashMap<>();

    KinetoCollectives(Trace trace, KinetoFile file) {
        this.trace = trace;
        this.file = file;
        for (Span span : file.collectiveCalls) {
            (span.name().startsWith("nccl:") ? annotations : records)
                    .computeIfAbsent(span.track(), thread -> new TreeMap<>())
                    .put(span.start(), span);
        }
    }

    /** Whether the host made this call on NCCL's behalf. */
    boolean isWithinNccl(Span call) {
        return around(annotations, call).isPresent();
    }

    /** An operation, and whether all ranks end it together. */
    record Added(int operation, boolean synchronises) {}

    Added add(Span kernel, @Nullable Span launch) {
        Optional<Span> annotation = around(annotations, launch);
        JsonNode args = kernel.args().has("Collective name")
                ? kernel.args()
                : around(records, launch).map(Span::args).orElse(MissingNode.getInstance());
        String name = args.path("Collective name")
                .stringValue(annotation.map(Span::name).orElse(kernel.name().split("\\(", -1)[0]));
        String plain = name.toLowerCase(Locale.ROOT).replace("_", "");
        double bytes = args.has("In msg nelems")
                ? args.path("In msg nelems").asDouble(Double.NaN) * typeBytes(args.path("dtype"))
                : annotation.map(span -> inputBytes(span.args())).orElse(Double.NaN);
        boolean sized = bytes >= 0 && bytes < 1e18;

        if (plain.contains("send") || plain.contains("recv")) {
            return new Added(message(kernel, args, plain.contains("send"), sized ? bytes : Double.NaN), false);
        }
        Operation operation = find(OPERATIONS, plain).orElse(null);
        RankGroup group = group(args);
        String title = operation == null ? "collective" : operation.toString();
        boolean known = operation == Operation.BARRIER || (operation != null && sized);
        if (!known) {
            trace.assume(CollectiveCalls.UNSIZED + "; profile with record_shapes=True");
        }
        CallShape shape = known
                ? new CallShape(group, operation, sized ? bytes : 0, false, 0)
                : new CallShape(group, null, kernel.duration(), false, 0);
        int members = args.path("Group size").asInt(0);
        boolean ofAll = members == 0
                || members == file.distributedInfo.path("world_size").asInt(0);
        return new Added(
                trace.collectives.join(trace.label(title, title), shape),
                ofAll && operation != Operation.BCAST && operation != Operation.REDUCE);
    }

    private int message(Span kernel, JsonNode args, boolean sends, double bytes) {
        int label = trace.label(sends ? "send" : "recv", Trace.MESSAGES);
        int peer = args.path(sends ? "Dst Rank" : "Src Rank").asInt(Trace.NONE);
        if (peer < 0 || Double.isNaN(bytes)) {

            return trace.collectives.withNoPeer(label, kernel.duration());
        }
        // NCCL's send needs both kernels running: it is a scatter from the sender, of one block.
        RankGroup pair =
                trace.collectives.group("pair", sends ? List.of(trace.rank(), peer) : List.of(peer, trace.rank()));
        return trace.collectives.join(label, new CallShape(pair, Operation.SCATTER, bytes, true, 0));
    }

    private RankGroup group(JsonNode args) {
        if (!args.has("Process Group Name") && !args.has("Process Group Ranks")) {
            trace.assume("the profile names no process groups, so all collectives span all ranks");
            return trace.collectives.group(CollectiveCalls.WORLD, List.of());
        }
        String name = args.path("Process Group Name").asString("");
        String listed = Json.plain(args.path("Process Group Ranks"));
        return groups.computeIfAbsent(List.of(name, listed), key -> {
            List<Integer> ranks = ranks(name, listed, args.path("Group size").asInt(0));
            return trace.collectives.group(ranks.isEmpty() && name.equals("0") ? CollectiveCalls.WORLD : name, ranks);
        });
    }

    /** A long list is abridged, as in "[0, 8, 16, ..., 1016]". None if they cannot be told. */
    private List<Integer> ranks(String name, String listed, int size) {
        List<Integer> ranks = RANK.matcher(listed)
                .results()
                .map(rank -> Integer.valueOf(rank.group()))
                .toList();
        if (!ranks.isEmpty() && !listed.contains("...")) {
            return ranks;
        }
        for (JsonNode configured : file.distributedInfo.path("pg_config")) {
            if (configured.path("pg_name").asString("").equals(name)
                    && !configured.path("ranks").isEmpty()) {
                return CollectiveCalls.ranksIn(configured.path("ranks"));
            }
        }
        if (ranks.size() < 3 || size > Trace.MAX_RANKS) {
            return List.of();
        }
        int stride = ranks.get(1) - ranks.get(0);
        return IntStream.range(0, size)
                .mapToObj(member -> ranks.get(0) + member * stride)
                .toList();
    }

    private static double inputBytes(JsonNode args) {
        JsonNode dimensions = args.path("Input Dims").path(0);
        return dimensions.isArray()
                ? dimensions
                        .valueStream()
                        .mapToDouble(size -> size.asDouble(Double.NaN))
                        .reduce(typeBytes(args.path("Input type").path(0)), (a, b) -> a * b)
                : Double.NaN;
    }

    private static double typeBytes(JsonNode type) {
        return find(TYPE_BYTES, type.stringValue("").toLowerCase(Locale.ROOT))
                .map(Integer::doubleValue)
                .orElse(Double.NaN);
    }

    private static <T> Optional<T> find(List<Map.Entry<String, T>> table, String name) {
        return table.stream()
                .filter(row -> name.contains(row.getKey()))
                .findFirst()
                .map(Map.Entry::getValue);
    }

    private static Optional<Span> around(Map<Integer, NavigableMap<Double, Span>> spans, @Nullable Span call) {
        return call == null
                ? Optional.empty()
                : Optional.ofNullable(spans.get(call.track()))
                        .map(ofThread -> ofThread.floorEntry(call.start()))
                        .map(Map.Entry::getValue)
                        .filter(span -> call.start() <= span.end());
    }
}
