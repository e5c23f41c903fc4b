package dev.dryrack.analysis.logs;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.dryrack.analysis.evidence.Sign;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** The OSU Micro-Benchmarks. */
final class OsuReader implements LogReader {
    private static final Pattern HEADING = Pattern.compile("(?i)^(?:#\\s*)?(?:size\\s.*(?:\\(us\\)|MB/s)|avg latency)");
    private static final Pattern TITLE =
            Pattern.compile("(?i)^#?\\s*OSU\\s+(\\S+)\\s+(\\S.{0,80}?)(?:\\s+Latency)?\\s+Test(?:\\s+v(\\S+))?");
    private static final Pattern DATATYPE = Pattern.compile("(?i)^#\\s*Datatype");
    private static final Pattern BUFFERS =
            Pattern.compile("(?i)Send Buffer on (\\w{1,9}).{0,20}Receive Buffer on (\\w+)");
    /** A column's name is one word, or several that end in a unit. */
    private static final Pattern COLUMN =
            Pattern.compile("(?i)(?:(?:avg|min|max|pure|p\\d+\\s+tail)\\s+)?[^\\s(#]+(?:\\s*\\([^)]{0,20}\\))?");
    /** What some sites' scripts print above each table. */
    private static final Pattern NODES = Pattern.compile("^==\\s*Nodes\\s*=\\s*([1-9]\\d{0,8})$");

    private static final Pattern PROCESSES = Pattern.compile("^==\\s*Processes\\s*=\\s*([1-9]\\d{0,8})$");

    /** The titles of one-sided tests, OpenSHMEM's and UPC's have other words here. */
    private static final Pattern LIBRARY =
            Pattern.compile("MPI(?:-(?:CUDA|ROCM|SYCL|OPENACC))?|[NR]CCL(?:-(?:CUDA|ROCM))?");

    private static final Pattern PAIRS = Pattern.compile("(?i)\\[ ?pairs: ([1-9]\\d{0,5}) ?]");
    private static final Pattern ONE_SIDED = Pattern.compile("(?i)^#\\s*(?:Window creation|Synchronization):");

    private @Nullable Matcher title;
    private @Nullable Integer pairs;

    @Override
    public String anchor() {
        return "(?:# ?)?Size (?:Avg |Latency|Bandwidth|MB/s)|# Avg Latency";
    }

    @Override
    public boolean heads(Line line) {
        return line.find(HEADING).isPresent();
    }

    @Override
    public void read(Section section, Hints hints, Tables tables) {
        // With several datatypes there is one title, and a table for each.
        title = section.above(TITLE).orElse(section.above(DATATYPE).isPresent() ? title : null);
        List<String> headings = COLUMN.matcher(section.heading().text())
                .results()
                .map(column -> column.group().toLowerCase(Locale.ROOT).replace(" ", ""))
                .toList();
        String library = title == null ? "MPI" : title.group(1).toUpperCase(Locale.ROOT);
        Optional<String> operation =
                title == null ? untitled(headings, section.heading(), hints) : Operations.named(title.group(2));
        List<SizeTable.Column> columns =
                operation.map(name -> columns(name, headings)).orElse(List.of());
        Optional<Matcher> buffers = section.above(BUFFERS);
        boolean mixedBuffers = buffers.filter(both -> !both.group(1).equalsIgnoreCase(both.group(2)))
                .isPresent();
        if (columns.isEmpty()
                || !LIBRARY.matcher(library).matches()
                || mixedBuffers
                || section.above(ONE_SIDED).isPresent()) {
            tables.skip(section.heading(), title == null ? section.heading().text() : title.group());
            return;
        }
        String name = operation.orElseThrow();
        pairs = section.above(PAIRS)
                .map(found -> Integer.valueOf(found.group(1)))
                .orElse(pairs);
        boolean nccl = !library.startsWith("MPI");
        if (nccl && Operations.isPair(name)) {
            // NCCL's sends are modelled only as an exchange.
            tables.skip(section.heading(), library + " " + name);
            return;
        }
        PairPlacement placement = Operations.isPair(name)
                ? PairPlacement.of(section, hints, count(section, NODES), headings.indexOf("latency(us)"), tables)
                : null;
        RankLayout layout = placement == null ? layout(name, section, hints, tables) : placement.layout();
        ObjectNode spec = layout.spec(name);
        if (nccl) {
            new NcclSettings(section, hints).applyTo(spec.put("library", "nccl"), name);
        } else if (placement == null && !name.equals(Operations.MULTISTREAM)) {
            hints.forcing(spec);
        }
        if (library.startsWith("MPI-")
                && buffers.filter(both -> both.group(1).equalsIgnoreCase("host"))
                        .isEmpty()) {
            spec.put("memory", "device");
        }
        // osu_reduce_scatter prints the size of the whole vector.
        String[] size = name.equals(Operations.BARRIER)
                ? new String[0]
                : new String[] {name.equals("reduce-scatter") ? "totalBytes" : "bytes"};
        MeasuredTable table =
                tables.open("OSU", section.heading(), name + " on " + layout, Tables.COLLECTIVE, spec, size);
        table.hosts.addAll(section.launch().hosts());
        if (placement != null && placement.assumed()) {
            table.show(Sign.PLACEMENT_ASSUMED, section.heading());
        }
        if (title == null && name.equals(Operations.STREAM) && hints.operation() == null) {
            table.doubt(
                    "this table has no title, and is taken for osu_bw; if it is osu_bibw's, give operation bistream");
        }
        if (title != null && title.group(3) != null) {
            table.provenance.put("toolVersion", title.group(3));
        }
        int validation = headings.indexOf("validation");
        SizeTable.read(
                section,
                headings.size(),
                columns,
                words -> validation >= 0 && !words.get(validation).equalsIgnoreCase("pass"),
                table,
                tables);
    }

    private static Optional<String> untitled(List<String> headings, Line heading, Hints hints) {
        if (!headings.contains("size")) {
            return Optional.of(Operations.BARRIER);
        } else if (headings.contains("latency(us)")) {
            return Optional.of(Operations.PINGPONG);
        } else if (headings.contains("bandwidth(mb/s)")) {
            return Optional.of(Operations.BISTREAM.equals(hints.operation()) ? Operations.BISTREAM : Operations.STREAM);
        } else if (headings.contains("messages/s")) {
            return Optional.of(Operations.MULTISTREAM);
        }
        return headings.contains("avglatency(us)")
                ? Optional.of(hints.requireOperation(heading, Operations.names()))
                : Optional.empty();
    }

    private static List<SizeTable.Column> columns(String operation, List<String> headings) {
        if (headings.contains("size") == operation.equals(Operations.BARRIER)) {
            return List.of();
        }
        int average = Math.max(headings.indexOf("avglatency(us)"), headings.indexOf("latency(us)"));
        List<SizeTable.Column> wanted = switch (operation) {
            case Operations.MULTISTREAM -> List.of(new SizeTable.Column(headings.indexOf("mb/s"), "bandwidth", 1e-3));
            case Operations.STREAM, Operations.BISTREAM ->
                List.of(new SizeTable.Column(headings.indexOf("bandwidth(mb/s)"), "bandwidth", 1e-3));
            case Operations.PINGPONG -> List.of(new SizeTable.Column(average, "time", 1));
            default ->
                List.of(
                        new SizeTable.Column(average, "meanTime", 1),
                        new SizeTable.Column(headings.indexOf("maxlatency(us)"), "time", 1));
        };
        return wanted.stream().filter(column -> column.index() >= 0).toList();
    }

    private RankLayout layout(String operation, Section section, Hints hints, Tables tables) {
        Integer said = count(section, NODES);
        LaunchLine launch = section.launch();
        boolean paired = operation.equals(Operations.MULTISTREAM) && pairs != null;
        Integer processes = paired ? Integer.valueOf(2 * requireNonNull(pairs)) : count(section, PROCESSES);
        Optional<RankLayout> shown = RankLayout.ofAnyTwo(said, null, processes)
                .or(() -> launch.layout().filter(layout -> !paired || layout.ranks() == requireNonNull(processes)));
        if (shown.isPresent()) {
            shown.get().warnIfOverruling(hints, section.heading(), tables);
            return shown.get();
        }
        Integer nodes = said != null ? said : hints.nodes();
        if (paired) {
            // Its pairs are what count, whatever else was started.
            int spanned = requireNonNullElse(nodes, 2);
            if (nodes == null) {
                tables.warn(section.heading().number(), "taken as between two nodes; if it was not, give nodes");
            }
            return RankLayout.of(spanned, null, processes, section.heading());
        }
        return RankLayout.of(
                nodes, hints.ranksPerNode(), processes == null ? launch.processes() : processes, section.heading());
    }

    private static @Nullable Integer count(Section section, Pattern pattern) {
        return section.above(pattern)
                .map(found -> Integer.valueOf(found.group(1)))
                .orElse(null);
    }
}
