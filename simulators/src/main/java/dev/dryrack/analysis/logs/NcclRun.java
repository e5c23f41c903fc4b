package dev.dryrack.analysis.logs;

import static java.util.Comparator.comparingDouble;
import static java.util.Objects.requireNonNullElse;

import dev.dryrack.cluster.collective.Operation;
import dev.dryrack.cluster.mpi.MpiCollective;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/**
 * One run of nccl-tests or rccl-tests, from which the collective and the layout are worked out.
 *
 * <p>The columns say much. Take {@code 1073741824 16777216 float none -1}, with busbw 15/16 of algbw: the size is 16
 * blocks of count floats, so there are 16 ranks; nothing is reduced and there is no root, so it is allgather or
 * alltoall; and of those only alltoall leaves its in-place results unchecked.
 *
 * @param title the collective as the tool itself names it
 * @param command the collective as a command line names it, which may be another run's
 * @param shown layouts that other lines give, the most trusted first
 * @param gpusPerProcess 1 unless the log says otherwise
 */
record NcclRun(
        Line heading,
        Optional<String> title,
        Optional<String> command,
        RankList ranks,
        List<RankLayout> shown,
        int gpusPerProcess,
        NcclSettings settings,
        List<NcclRow> rows) {
    private static final String ALLREDUCE = "allreduce";
    private static final String SENDRECV = "sendrecv";

    /** @return nothing if it has no model */
    Optional<MeasuredTable> addTo(Tables tables, Hints hints) {
        String name = title.orElseGet(() -> untitled(hints, tables));
        String operation = Operations.named(name).orElse(null);
        if (operation == null || ranks.isSplit()) {
            tables.skip(heading, ranks.isSplit() ? name + " in several groups" : name);
            return Optional.empty();
        }
        RankLayout layout = layout(Operations.of(operation), hints, tables);
        ObjectNode spec = layout.spec(operation).put("library", "nccl");
        settings.applyTo(spec, operation);
        MeasuredTable table =
                tables.open("nccl-tests", heading, operation + " on " + layout, Tables.COLLECTIVE, spec, "totalBytes");
        if (!fits(Operations.of(operation), layout.ranks())) {
            table.doubt("busbw over algbw is not that of " + operation + " on " + layout
                    + "; check operation, nodes and ranksPerNode");
        }
        if (layout.ranks() == 1) {
            table.doubt("one rank only copies within its GPU; a build without MPI=1 runs so under any launcher");
        }
        table.hosts.addAll(ranks.hosts());
        table.ranOn(ranks.devices());
        rows.stream()
                .filter(row -> row.size() > 0)
                .forEach(row -> table.add(
                        row.line(),
                        List.of((long) row.size()),
                        metrics(row, Operations.of(operation), layout),
                        row.wrong()));
        return Optional.of(table);
    }

    /** The rates are worked out from the time, since the tool prints those of small sizes as 0.00. */
    private static Map<String, Double> metrics(NcclRow row, Operation operation, RankLayout layout) {
        Map<String, Double> metrics = new LinkedHashMap<>(Map.of(MpiCollective.TIME.name(), row.time()));
        if (layout.ranks() > 1) {
            double rate = row.size() / row.time() / 1e3;
            metrics.put(MpiCollective.ALGORITHM_BANDWIDTH.name(), rate);
            metrics.put(
                    MpiCollective.BUS_BANDWIDTH.name(),
                    rate * operation.busFactor((int) Math.min(layout.ranks(), Integer.MAX_VALUE)));
        }
        return metrics;
    }

    private String untitled(Hints hints, Tables tables) {
        List<String> possible = possibleOperations(hints);
        Optional<String> said = Optional.ofNullable(hints.operation());
        if (command.isPresent() && Operations.named(command.get()).isEmpty()) {
            return command.get();
        }
        Optional<String> named = Stream.concat(command.flatMap(Operations::named).stream(), said.stream())
                .filter(possible::contains)
                .findFirst();
        if (named.isPresent() || possible.size() != 1) {
            return named.or(() -> command.filter(any -> said.isEmpty()))
                    .orElseGet(() -> hints.requireOperation(heading, possible));
        }
        said.ifPresent(other -> tables.warn(
                heading.number(),
                "the columns are those of " + possible.get(0) + ", which stands over operation " + other));
        return possible.get(0);
    }

    private List<String> possibleOperations(Hints hints) {
        NcclRow row = largest().orElse(null);
        long blocks = blocks();
        if (row == null || blocks == 0) {
            return Operations.names();
        }
        if (row.rooted()) {
            return blocks > 1 ? List.of("gather", "scatter") : List.of(row.reduces() ? "reduce" : "bcast");
        }
        if (blocks > 1) {
            return row.reduces() && !Boolean.TRUE.equals(row.onlyOutOfPlace())
                    ? List.of("reduce-scatter")
                    : byValidation(row, "alltoall", "allgather");
        }
        if (!row.hasBusFactor(1)) {
            return List.of(ALLREDUCE);
        }
        // Between two ranks allreduce has the factor of sendrecv, and the rates of tiny sizes show no factor at all.
        boolean overTwo = ranks.least() > 2
                || shown.stream().anyMatch(layout -> layout.ranks() > 2)
                || (long) requireNonNullElse(hints.nodes(), 1) * requireNonNullElse(hints.ranksPerNode(), 1) > 2;
        return overTwo && !row.hasBusFactor(4.0 / 3) ? List.of(SENDRECV) : byValidation(row, SENDRECV, ALLREDUCE);
    }

    private static List<String> byValidation(NcclRow row, String neverInPlace, String other) {
        Boolean unchecked = row.onlyOutOfPlace();
        return unchecked == null ? List.of(other, neverInPlace) : List.of(unchecked ? neverInPlace : other);
    }

    /** Its rates have the most digits. */
    private Optional<NcclRow> largest() {
        return rows.stream().max(comparingDouble(row -> row.algbw().value()));
    }

    /** The least of any row, since a count that has lost a digit gives too many. */
    private long blocks() {
        return rows.stream()
                .mapToLong(NcclRow::blocks)
                .filter(blocks -> blocks > 0)
                .min()
                .orElse(0);
    }

    private RankLayout layout(Operation operation, Hints hints, Tables tables) {
        Integer total = rankCount(operation);
        Optional<RankLayout> settled = Stream.of(
                        ranks.whole().stream(),
                        shown.stream(),
                        Stream.ofNullable(total).flatMap(count -> ranks.abridged(count).stream()),
                        Stream.ofNullable(total)
                                .filter(count -> count == gpusPerProcess)
                                .map(count -> new RankLayout(1, count)))
                .flatMap(layouts -> layouts)
                .filter(layout -> layout.ranks() >= ranks.least() && fits(operation, layout.ranks()))
                .findFirst();
        settled.ifPresent(layout -> layout.warnIfOverruling(hints, heading, tables));
        RankLayout layout = settled.orElseGet(() -> RankLayout.of(hints.nodes(), hints.ranksPerNode(), total, heading));
        layout.requireRoomFor(ranks.least(), heading);
        return layout;
    }

    /** Where the columns allow just one. */
    private @Nullable Integer rankCount(Operation operation) {
        if (operation.isSizedByBlock() && blocks() > 1 && fits(operation, blocks())) {
            return (int) blocks();
        }
        Optional<NcclRow> largest = largest();
        int[] counts = IntStream.rangeClosed(1, 1024)
                .filter(count -> largest.filter(row -> row.hasBusFactor(operation.busFactor(count)))
                        .isPresent())
                .limit(2)
                .toArray();
        return counts.length == 1 && counts[0] < 1024 ? counts[0] : null;
    }

    private boolean fits(Operation operation, long count) {
        double factor = operation.busFactor((int) Math.min(count, Integer.MAX_VALUE));
        return largest().stream().allMatch(row -> row.hasBusFactor(factor));
    }
}
