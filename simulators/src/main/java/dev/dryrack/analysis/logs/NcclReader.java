package dev.dryrack.analysis.logs;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** nccl-tests and rccl-tests. The out-of-place time is read. */
final class NcclReader implements LogReader {
    private static final Pattern STARTING = Pattern.compile("(?i)Collective test starting:\\s*(\\w+)_perf");
    private static final Pattern COMMAND = Pattern.compile("(?:^|[\\s/])(\\w{1,30})_perf(?:_mpi)?\\s+-");
    private static final Pattern RANK =
            Pattern.compile("(?i)\\bRank\\s+(\\d{1,8})\\s+(?:Group\\s+(\\d+)\\s+)?Pid\\s+\\d+\\s+on\\s+(\\S+)");
    private static final Pattern TIME_STAMP = Pattern.compile("\\d{4}-\\d\\d-\\d\\d");

    private static final int MAX_COLUMNS = 64;

    private record Row(Line line, List<String> words) {}

    @Override
    public boolean heads(Line line) {
        String text = line.text().toLowerCase(Locale.ROOT);
        return text.contains(" algbw busbw") && text.contains(" count ");
    }

    @Override
    public void read(Section section, Hints hints, Tables tables) {
        Line heading = section.heading();
        List<String> headings = heading.words().stream()
                .map(word -> word.toLowerCase(Locale.ROOT).replace("#", ""))
                .filter(word -> !word.isEmpty())
                .toList();
        if (headings.size() > MAX_COLUMNS) {
            tables.skip(heading, heading.text());
            return;
        }
        int time = headings.indexOf(headings.contains("time") ? "time" : "cputime");
        String title = title(section, hints);
        String operation = Operations.named(title).orElse(null);
        List<Matcher> ranks = section.before().stream()
                .flatMap(line -> line.find(RANK).stream())
                .toList();
        boolean split = ranks.stream()
                .anyMatch(rank -> rank.group(2) != null && !rank.group(2).equals("0"));
        if (operation == null || time < 0 || split || !headings.containsAll(List.of("size", "algbw", "busbw"))) {
            tables.skip(heading, split ? title + " in several groups" : title);
            return;
        }
        if (!headings.contains("time")) {
            tables.warn(
                    heading.number(),
                    "these times are the CPU's (cputime), which can be far from those of the collective");
        }
        List<Row> rows = rows(section, headings, time, tables);
        Predicate<Layout> fitsRates =
                layout -> rows.stream().allMatch(row -> fitsRates(row, headings, operation, layout.ranks()));
        Layout layout = layout(hints, ranks, fitsRates, heading);
        if (!fitsRates.test(layout)) {
            tables.warn(
                    heading.number(),
                    "busbw over algbw is not that of " + operation + " on " + layout
                            + "; check operation, nodes and ranksPerNode");
        }
        MeasuredTable table = tables.open(
                "nccl-tests",
                heading,
                operation + " on " + layout,
                Tables.COLLECTIVE,
                layout.spec(operation).put("library", "nccl"),
                "totalBytes");
        table.hosts.addAll(hostsIn(section.before()));
        for (Row row : rows) {
            double size = value(row, headings, "size");
            boolean wrong = IntStream.range(
                            0, Math.min(headings.size(), row.words().size()))
                    .anyMatch(column -> headings.get(column).equals("wrong")
                            && Line.number(row.words().get(column)) > 0);
            if (size > 0) {
                table.add(
                        row.line().number(),
                        List.of((long) size),
                        Map.of("time", Line.number(row.words().get(time))),
                        wrong);
            }
        }
    }

    /** The hosts in a list of ranks. */
    static List<String> hostsIn(List<Line> lines) {
        return lines.stream()
                .flatMap(line -> line.find(RANK).stream())
                .map(rank -> rank.group(3))
                .distinct()
                .toList();
    }

    /** A script may echo all its commands before it runs any, so commands settle the collective only if they agree. */
    private static String title(Section section, Hints hints) {
        boolean oneCommand = section.before().stream()
                        .flatMap(line -> line.find(COMMAND).stream())
                        .map(found -> found.group(1))
                        .distinct()
                        .count()
                == 1;
        return section.above(STARTING)
                .or(() -> section.above(COMMAND).filter(any -> oneCommand || hints.operation() == null))
                .map(found -> found.group(1))
                .orElseGet(() -> hints.requireOperation(section.heading()));
    }

    /** A row is printed in pieces as its tests run, so a debug line may break it. */
    private static List<Row> rows(Section section, List<String> headings, int time, Tables tables) {
        int type = headings.indexOf("type");
        List<Row> pieces = new ArrayList<>();
        for (Line line : section.body()) {
            List<String> words = withoutDate(line.words());
            Row last = pieces.isEmpty() ? null : pieces.get(pieces.size() - 1);
            boolean typed = type >= 0 && type < words.size();
            boolean starts = typed
                    ? (Character.isLetter(words.get(type).charAt(0))
                            && Character.isDigit(line.text().charAt(0)))
                    : line.isRow();
            if (!starts
                    && last != null
                    && last.words().size() < headings.size() - 1
                    && !Double.isNaN(Line.number(words.get(0)))) {
                last.words().addAll(words);
            } else if (starts || line.isRow()) {
                pieces.add(new Row(line, words));
            }
        }
        List<Row> rows = new ArrayList<>();
        int redop = headings.indexOf("redop");
        for (Row row : pieces) {
            // Old versions leave redop blank for a collective that does not reduce.
            if (redop >= 0
                    && row.words().size() > redop
                    && !Character.isLetter(row.words().get(redop).charAt(0))) {
                row.words().add(redop, "none");
            }
            if (row.words().size() > time + 1
                    && value(row, headings, "size") <= 1L << 50
                    && agreesWithRate(row, headings, time)) {
                rows.add(row);
            } else {
                tables.warn(
                        row.line().number(),
                        "skipped a row that is cut short, or whose size, time and algbw do not agree");
            }
        }
        return rows;
    }

    /** A time stamp is two words under one heading. */
    private static List<String> withoutDate(List<String> words) {
        List<String> kept = new ArrayList<>(words);
        if (kept.size() > 1) {
            kept.removeIf(
                    word -> word.length() == 10 && TIME_STAMP.matcher(word).matches());
        }
        return kept.isEmpty() ? words : kept;
    }

    /** Rates have two decimals, and some versions round times to whole microseconds. */
    private static boolean agreesWithRate(Row row, List<String> headings, int time) {
        double size = value(row, headings, "size");
        double rate = size / Line.number(row.words().get(time)) / 1000;
        return size == 0 || Math.abs(rate - value(row, headings, "algbw")) <= 0.011 + 0.05 * rate;
    }

    /** The tool scales algbw into busbw by a factor of the operation and the rank count. */
    private static boolean fitsRates(Row row, List<String> headings, String operation, long ranks) {
        double factor = switch (operation) {
            case "allreduce" -> 2.0 * (ranks - 1) / ranks;
            case "bcast", "reduce", "sendrecv" -> 1;
            default -> (ranks - 1.0) / ranks;
        };
        return !(Math.abs(factor * value(row, headings, "algbw") - value(row, headings, "busbw")) > 0.016);
    }

    /** Users shorten the list of ranks, so it settles the layout only if it is regular and fits the rates. */
    private static Layout layout(Hints hints, List<Matcher> ranks, Predicate<Layout> fitsRates, Line heading) {
        int highest = ranks.stream()
                .mapToInt(rank -> Integer.parseInt(rank.group(1)))
                .max()
                .orElse(-1);
        int hosts = (int) ranks.stream().map(rank -> rank.group(3)).distinct().count();
        boolean whole = hosts > 0
                && highest + 1 == ranks.size()
                && ranks.size() % hosts == 0
                && fitsRates.test(new Layout(hosts, ranks.size() / hosts));
        if (whole) {
            return new Layout(hosts, ranks.size() / hosts);
        }
        Layout layout = Layout.of(hints.nodes(), hints.ranksPerNode(), null, heading);
        layout.requireRoomFor(highest + 1L, heading);
        return layout;
    }

    private static double value(Row row, List<String> headings, String column) {
        int index = headings.indexOf(column);
        return index < row.words().size() ? Line.number(row.words().get(index)) : Double.NaN;
    }
}
