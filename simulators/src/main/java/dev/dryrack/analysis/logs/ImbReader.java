package dev.dryrack.analysis.logs;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/** The Intel MPI Benchmarks. */
final class ImbReader implements LogReader {
    private static final Pattern HEADING = Pattern.compile("(?i)^(?:#bytes\\s+)?#repetitions\\s");
    private static final Pattern TITLE = Pattern.compile("(?i)^#\\s*Benchmarking\\s+(\\S+)");
    private static final Pattern PROCESSES = Pattern.compile("(?i)#processes\\s*=\\s*([1-9]\\d{0,7})");
    private static final Pattern WAITING = Pattern.compile("(?i)\\(\\s*(\\d{1,8}) additional process");

    private static final Pattern SUITE = Pattern.compile("(?i)MPI Benchmarks? .*\\bpart\\b.*");

    private boolean onGpus;

    @Override
    public String anchor() {
        return "(?:#bytes )?#repetitions ";
    }

    @Override
    public boolean heads(Line line) {
        return line.find(HEADING).isPresent();
    }

    @Override
    public void read(Section section, Hints hints, Tables tables) {
        Line heading = section.heading();
        List<String> headings = heading.words().stream()
                .map(word -> word.toLowerCase(Locale.ROOT))
                .toList();
        String title =
                section.above(TITLE).map(found -> found.group(1)).orElseGet(() -> untitled(headings, heading, hints));
        List<SizeTable.Column> columns = Stream.of(
                        new SizeTable.Column(
                                Math.max(headings.indexOf("t_max[usec]"), headings.indexOf("t[usec]")), "time", 1),
                        new SizeTable.Column(headings.indexOf("t_avg[usec]"), "meanTime", 1))
                .filter(column -> column.index() >= 0)
                .toList();
        // What #bytes counts in Reduce_scatter has changed between versions, and a table does not say which it is.
        String operation = Operations.named(title)
                .filter(any -> !title.equalsIgnoreCase("Reduce_scatter"))
                .orElse(null);
        boolean sized = headings.contains("#bytes");
        onGpus =
                section.above(SUITE).map(suite -> suite.group().contains("GPU")).orElse(onGpus);
        // IMB-P2P has tests of the same names, in which all the ranks run at once.
        boolean manyPairs = headings.contains("msg/sec");
        if (operation == null || manyPairs || columns.isEmpty() || sized == operation.equals(Operations.BARRIER)) {
            tables.skip(heading, title);
            return;
        }
        layout(operation, section, hints, tables).ifPresent(layout -> {
            String[] swept = sized ? new String[] {"bytes"} : new String[0];
            ObjectNode spec =
                    Operations.isPair(operation) ? layout.spec(operation) : hints.forcing(layout.spec(operation));
            if (onGpus) {
                spec.put("memory", "device");
            }
            MeasuredTable table =
                    tables.open("IMB", heading, operation + " on " + layout, Tables.COLLECTIVE, spec, swept);
            table.hosts.addAll(section.launch().hosts());
            int defects = headings.indexOf("defects");
            SizeTable.read(
                    section,
                    headings.size(),
                    columns,
                    words -> defects >= 0 && Line.number(words.get(defects)) > 0,
                    table,
                    tables);
        });
    }

    private static String untitled(List<String> headings, Line heading, Hints hints) {
        if (!headings.contains("#bytes")) {
            return Operations.BARRIER;
        }
        return headings.contains("t[usec]") ? Operations.PINGPONG : hints.requireOperation(heading, Operations.names());
    }

    /** IMB runs each test on its first 2, 4, 8, ... ranks while the rest wait, and ranks fill one node after another. */
    private static Optional<RankLayout> layout(String operation, Section section, Hints hints, Tables tables) {
        Line heading = section.heading();
        Integer active = section.above(PROCESSES)
                .map(found -> Integer.valueOf(found.group(1)))
                .orElse(null);
        int waiting = section.above(WAITING)
                .map(found -> Integer.parseInt(found.group(1)))
                .orElse(0);
        Optional<RankLayout> launched = section.launch().layout();
        Integer nodes = launched.map(RankLayout::nodes).orElse(hints.nodes());
        Integer ranksPerNode = launched.map(RankLayout::ranksPerNode).orElse(hints.ranksPerNode());
        if (Operations.isPair(operation)) {
            int perNode = requireNonNullElse(ranksPerNode, nodes == null ? 1 : (2 + waiting) / nodes);
            if (waiting > 0 && nodes == null && ranksPerNode == null) {
                tables.warn(
                        heading.number(),
                        "taken as between two nodes; if each node had several ranks, give ranksPerNode, since ranks 0 and 1 then share one");
            }
            return Optional.of(
                    waiting > 0 && perNode > 1
                            ? RankLayout.ofPair(true)
                            : PairPlacement.of(
                                            section,
                                            hints,
                                            nodes,
                                            heading.words().indexOf("t[usec]"),
                                            tables)
                                    .layout());
        }
        RankLayout whole = RankLayout.of(nodes, ranksPerNode, active == null ? null : active + waiting, heading);
        if (active == null || active == whole.ranks()) {
            return Optional.of(whole);
        }
        whole.requireRoomFor(active, heading);
        int perNode = Math.min(active, whole.ranksPerNode());
        if (active % perNode != 0) {
            tables.warn(
                    heading.number(),
                    "skipped a table whose " + active + " ranks do not fill whole nodes of " + perNode);
            return Optional.empty();
        }
        RankLayout part = new RankLayout(active / perNode, perNode);
        if (waiting == 0) {
            tables.warn(
                    heading.number(),
                    "this table has " + active + " ranks, fewer than nodes and ranksPerNode give; taken as " + part);
        }
        return Optional.of(part);
    }
}
