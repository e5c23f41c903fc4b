package dev.dryrack.analysis.logs;

import dev.dryrack.analysis.evidence.Evidence;
import dev.dryrack.cluster.hardware.Server;
import dev.dryrack.schema.Names;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The text of nccl-tests and rccl-tests. The out-of-place time is read. */
final class NcclReader implements LogReader {
    static final Pattern COMMAND = Pattern.compile("(?:^|[\\s/])(\\w{1,30})_perf(?:_mpi)?(?: -|$)");

    private static final Pattern TITLE = Pattern.compile("(?i)Collective test starting: ?(\\w+)_perf");
    private static final Pattern CONCLUSION = Pattern.compile("(?i)Collective test concluded: ?(\\w+)_perf");
    private static final Pattern THREADS = Pattern.compile("nThread ([1-9]\\d{0,2}) nGpus ([1-9]\\d{0,2})");
    private static final Pattern VERSION = Pattern.compile("[NR]CCL version ?:? ?(\\d\\S*)");

    private static final Pattern VERSION_CODE = Pattern.compile("nccl-library=(\\d{5})\\b");

    /** With MNNVL 1, what NCCL calls a node may be a rack. */
    private static final Pattern SHAPE =
            Pattern.compile("nRanks ([1-9]\\d{0,6}) nNodes ([1-9]\\d{0,6}) localRanks \\d+ localRank \\d+ MNNVL 0");

    private static final Pattern TIME_STAMP = Pattern.compile("\\d{4}-\\d\\d-\\d\\d");
    private static final Pattern BURIED_ROW = Pattern.compile("\\d \\d+ [a-z]\\w+ .*\\d\\.\\d+ \\d+\\.\\d");
    private static final int MAX_COLUMNS = 64;

    private record Cells(Line line, List<String> words) {}

    @Override
    public String anchor() {
        return "(?:# ?)?size count ";
    }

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
        if (headings.size() > MAX_COLUMNS
                || !headings.containsAll(List.of("size", "algbw", "busbw"))
                || Collections.disjoint(headings, List.of("time", "cputime"))) {
            tables.skip(heading, heading.text());
            return;
        }
        List<Line> preamble = section.run().between(0, heading.number()).lines();
        int gpusPerProcess = section.above(THREADS)
                .map(found -> Integer.parseInt(found.group(1)) * Integer.parseInt(found.group(2)))
                .orElse(1);
        LaunchLine launch = section.launch();
        Stream<RankLayout> shown = Stream.concat(
                section
                        .setting(SHAPE)
                        .flatMap(shape -> RankLayout.ofAnyTwo(
                                Integer.valueOf(shape.group(2)), null, Integer.valueOf(shape.group(1))))
                        .stream(),
                launch
                        .layout()
                        .filter(layout -> layout.ranksPerNode() <= Server.MAX_DEVICES)
                        .map(layout -> new RankLayout(layout.nodes(), layout.ranksPerNode() * gpusPerProcess))
                        .stream());
        new NcclRun(
                        heading,
                        title(section),
                        command(preamble),
                        RankList.in(preamble),
                        shown.toList(),
                        gpusPerProcess,
                        new NcclSettings(section, hints),
                        rows(section, headings, tables))
                .addTo(tables, hints)
                .ifPresent(table -> {
                    version(section).ifPresent(version -> table.provenance.put(Evidence.NCCL, version));
                    if (table.hosts.isEmpty()) {
                        table.hosts.addAll(launch.hosts());
                    }
                });
    }

    private static Optional<String> version(Section section) {
        return section.setting(VERSION)
                .map(found -> found.group(1))
                .or(() -> section.above(VERSION_CODE).map(found -> release(Integer.parseInt(found.group(1)))));
    }

    /** From what ncclGetVersion gives: 22907 is 2.29.7. */
    static String release(int code) {
        return code / 10_000 + "." + code / 100 % 100 + "." + code % 100;
    }

    private static Optional<String> title(Section section) {
        return section.above(TITLE)
                .or(() -> section.body().stream()
                        .takeWhile(line -> line.find(TITLE).isEmpty())
                        .flatMap(line -> line.find(CONCLUSION).stream())
                        .findFirst())
                .map(found -> found.group(1));
    }

    /** A script may echo all its commands before it runs any, so they name the collective only if they agree. */
    private static Optional<String> command(List<Line> preamble) {
        List<String> named = preamble.stream()
                .filter(line -> line.find(CONCLUSION).isEmpty())
                .flatMap(line -> line.find(COMMAND).stream())
                .map(found -> found.group(1))
                .distinct()
                .toList();
        return named.size() == 1 ? Optional.of(named.get(0)) : Optional.empty();
    }

    private static List<NcclRow> rows(Section section, List<String> headings, Tables tables) {
        boolean cpuTime = !headings.contains("time");
        if (cpuTime) {
            tables.warn(
                    section.heading().number(), "the times are the CPU's, so the collective's are taken from algbw");
        }
        List<NcclRow> rows = new ArrayList<>();
        for (Cells cells : joinPieces(section, headings, tables)) {
            NcclRow row = row(cells, headings);
            if (cpuTime && row.algbw().value() >= 0.5) {
                rows.add(row.timed(row.size() / row.algbw().value() / 1000));
            } else if (!cpuTime && row.size() <= 1L << 50 && row.timeAgreesWithRate()) {
                rows.add(row);
            } else {
                tables.warn(
                        row.line(),
                        cpuTime
                                ? "skipped a row whose algbw has too few digits to give its time"
                                : "skipped a row that is cut short, or whose size, time and algbw do not agree");
            }
        }
        return rows;
    }

    /** A row is printed in pieces as its tests run, so a debug line may break it. */
    private static List<Cells> joinPieces(Section section, List<String> headings, Tables tables) {
        int type = headings.indexOf("type");
        List<Cells> rows = new ArrayList<>();
        for (Line line : section.body()) {
            List<String> words = withoutDate(line.words());
            Cells last = rows.isEmpty() ? null : rows.get(rows.size() - 1);
            boolean typed = type >= 0 && type < words.size();
            boolean starts = line.isRow()
                    && (!typed || Character.isLetter(words.get(type).charAt(0)));
            if ((!starts || (!typed && type >= 0))
                    && last != null
                    && last.words().size() < headings.size() - 1
                    && !Double.isNaN(Line.number(words.get(0)))) {
                last.words().addAll(words);
            } else if (line.isRow()) {
                rows.add(new Cells(line, words));
            } else if (line.find(BURIED_ROW).isPresent()) {
                tables.warn(line.number(), "skipped a row that has other text in front: " + Names.quote(line.text()));
            } else if (Character.isDigit(line.text().charAt(0)) && words.get(0).contains(".") && words.size() >= 3) {
                tables.warn(line.number(), "skipped the end of a row whose start is missing");
            }
        }
        return rows;
    }

    private static NcclRow row(Cells cells, List<String> headings) {
        List<String> words = cells.words();
        int redop = headings.indexOf("redop");
        // Old versions leave redop blank for a collective that does not reduce.
        if (redop >= 0
                && words.size() > redop
                && !Character.isLetter(words.get(redop).charAt(0))) {
            words.add(redop, "none");
        }
        IntFunction<String> at = column -> column >= 0 && column < words.size() ? words.get(column) : "";
        UnaryOperator<String> under = name -> at.apply(headings.indexOf(name));
        String check = headings.contains("wrong") ? "wrong" : "error";
        String outOfPlace = under.apply(check);
        String inPlace = at.apply(headings.lastIndexOf(check));
        return new NcclRow(
                cells.line().number(),
                Line.number(under.apply("size")),
                Line.number(under.apply("count")),
                under.apply("type"),
                !List.of("", "none").contains(under.apply("redop")),
                Line.number(under.apply("root")) >= 0,
                Line.number(under.apply("time")),
                NcclRow.Figure.of(under.apply("algbw")),
                NcclRow.Figure.of(under.apply("busbw")),
                check.equals("wrong") && (Line.number(outOfPlace) > 0 || Line.number(inPlace) > 0),
                (Double.isNaN(Line.number(outOfPlace)) || inPlace.isEmpty()) ? null : inPlace.equals("N/A"));
    }

    /** A time stamp is two words under one heading. */
    private static List<String> withoutDate(List<String> words) {
        List<String> kept = new ArrayList<>(words);
        kept.removeIf(word -> word.length() == 10 && TIME_STAMP.matcher(word).matches());
        return kept.isEmpty() ? words : kept;
    }
}
