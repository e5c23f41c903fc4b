package dev.dryrack.cluster.topo;

import dev.dryrack.cluster.hardware.Server;
import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.schema.Names;
import dev.dryrack.text.LinePrefix;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The matrix that {@code nvidia-smi topo -m} prints. Its devices are the GPUs, and then the network cards. */
final class TopoTable {
    private static final int MAX_CHARACTERS = 1 << 20;

    private static final Pattern TERMINAL_ESCAPE = Pattern.compile("(?:\\e|\\^\\[)?\\[\\d{1,3}m");
    /** Blanks, and what a spreadsheet, a Markdown table or a quoted e-mail puts between cells. */
    private static final Pattern SEPARATOR = Pattern.compile("[\\s\\h\\x{feff},;|\">]+");

    private static final Pattern GPU = Pattern.compile("GPU\\d+", Pattern.CASE_INSENSITIVE);
    private static final Pattern START = Pattern.compile("(?i)\\bGPU0 (?:X\\b|GPU1\\b|NIC|mlx|CPU Aff)");
    private static final Pattern LEGEND_ENTRY = Pattern.compile("(?i)NIC\\d+:");
    private static final Set<String> AFFINITY_HEADINGS = Set.of("CPU", "NUMA", "GPU");

    private record Line(int number, List<String> words) {
        InvalidInputException fault(String what) {
            return new InvalidInputException("", "line " + number + ": " + what);
        }

        boolean startsWith(String name) {
            return words.get(0).equalsIgnoreCase(name);
        }

        boolean isHeading() {
            return startsWith("GPU0")
                    && (words.size() == 1 || Connection.parse(words.get(1)).isEmpty())
                    && words.stream().noneMatch("X"::equalsIgnoreCase);
        }
    }

    private final List<String> names;
    private final int gpus;
    private final List<List<Connection>> rows = new ArrayList<>();
    private final Map<String, String> legend = new HashMap<>();
    private final List<String> affinities = new ArrayList<>();

    /** @throws InvalidInputException naming the line that is no part of such a table */
    TopoTable(String text, List<String> warnings) {
        List<Line> lines = withHeading(unwrapped(split(text)));
        lines.stream()
                .filter(line -> line.words().size() == 2
                        && LEGEND_ENTRY.matcher(line.words().get(0)).matches())
                .forEach(line -> legend.putIfAbsent(
                        line.words().get(0).replace(":", ""), line.words().get(1)));
        List<Line> headings = lines.stream().filter(Line::isHeading).limit(2).toList();
        if (headings.isEmpty()) {
            throw (lines.isEmpty() ? new Line(1, List.of()) : lines.get(0))
                    .fault("expected the output of nvidia-smi topo -m, but no line from here on is its heading, "
                            + "such as \"GPU0 GPU1 CPU Affinity\"");
        }
        Line heading = headings.get(0);
        names = heading.words().stream()
                .takeWhile(word -> !AFFINITY_HEADINGS.contains(word.toUpperCase(Locale.ROOT)))
                .toList();
        gpus = (int) names.stream().takeWhile(GPU.asMatchPredicate()).count();
        if (gpus > Server.MAX_DEVICES || names.size() - gpus > Server.MAX_DEVICES) {
            throw heading.fault("expected at most " + Server.MAX_DEVICES + " GPUs, and as many network cards");
        }
        int first = lines.indexOf(heading) + 1;
        for (int row = 0; row < names.size(); row++) {
            boolean present = first + row < lines.size();
            Line line = lines.get(present ? first + row : lines.size() - 1);
            if (present && line.startsWith(names.get(row))) {
                read(line, row);
            } else if (row >= gpus) {
                warnings.add("line " + line.number() + ": the rows from " + Names.quote(names.get(row))
                        + " on are missing, so those cards are placed by the GPUs' rows alone");
                break;
            } else {
                throw line.fault("expected the row of " + names.get(row)
                        + (present
                                ? ", not " + Names.quote(line.words().get(0))
                                : " after this; the table is cut short"));
            }
        }
        if (headings.size() > 1) {
            warnings.add("line " + headings.get(1).number() + ": only the first table was read");
        }
    }

    /** The lines that have any letter on them. */
    private static List<Line> split(String text) {
        if (text.length() > MAX_CHARACTERS) {
            throw new InvalidInputException(
                    "", "the text may have " + MAX_CHARACTERS + " characters, not " + text.length());
        }
        int number = 0;
        List<String> tidy = text.lines()
                .map(raw -> TERMINAL_ESCAPE
                        .matcher(raw)
                        .replaceAll(" ")
                        .replace("\\t", " ")
                        .replaceAll("[\\s\\h]+", " ")
                        .strip())
                .toList();
        LinePrefix prefix = LinePrefix.learn(tidy.stream(), START);
        // A parallel shell interleaves the tables of its hosts.
        Map<String, List<Line>> byTask = new LinkedHashMap<>();
        for (String whole : tidy) {
            number++;
            LinePrefix.Split split = prefix.split(whole);
            String raw = split.rest();
            if (raw.chars().anyMatch(Character::isLetter)) {
                List<String> words = SEPARATOR
                        .splitAsStream(raw)
                        .filter(word -> !word.isEmpty())
                        .toList();
                if (!words.isEmpty()) {
                    byTask.computeIfAbsent(split.task(), task -> new ArrayList<>())
                            .add(new Line(number, words));
                }
            }
        }
        return byTask.values().stream().flatMap(List::stream).toList();
    }

    /** A narrow terminal or an e-mail breaks a row, whose rest then starts with a cell, and a heading likewise. */
    private static List<Line> unwrapped(List<Line> lines) {
        List<Line> whole = new ArrayList<>();
        for (Line line : lines) {
            Line last = whole.isEmpty() ? null : whole.get(whole.size() - 1);
            boolean restOfRow = Connection.parse(line.words().get(0)).isPresent()
                    && !line.words().contains("=");
            boolean restOfHeading = last != null
                    && last.words().size() <= 4 * Server.MAX_DEVICES
                    && last.isHeading()
                    && !line.startsWith("GPU0")
                    && line.words().stream()
                            .allMatch(word -> word.matches("(?i)(GPU|NIC|mlx\\d_)\\w*|CPU|NUMA|ID|Affinity"));
            if (last != null && (restOfRow || restOfHeading)) {
                last.words().addAll(line.words());
            } else {
                whole.add(new Line(line.number(), new ArrayList<>(line.words())));
            }
        }
        return whole;
    }

    /** Where the heading was not copied, the rows name the same devices, if there is a row for each cell. */
    private static List<Line> withHeading(List<Line> lines) {
        List<Line> rows = lines.stream()
                .filter(line -> line.words().size() > 1
                        && Connection.parse(line.words().get(1)).isPresent())
                .toList();
        if (rows.isEmpty() || !rows.get(0).startsWith("GPU0") || lines.stream().anyMatch(Line::isHeading)) {
            return lines;
        }
        Line heading = new Line(
                rows.get(0).number(),
                rows.stream().map(row -> row.words().get(0)).toList());
        return Stream.concat(Stream.of(heading), lines.stream().dropWhile(line -> !line.equals(rows.get(0))))
                .toList();
    }

    private void read(Line line, int row) {
        List<String> words = line.words();
        List<Connection> cells = new ArrayList<>();
        for (int column = 0; column < names.size(); column++) {
            String where = Names.quote(names.get(column));
            if (column + 1 == words.size()) {
                throw line.fault("the row stops before its cell for " + where);
            }
            String word = words.get(column + 1);
            Connection cell = Connection.parse(word)
                    .orElseThrow(() -> line.fault(
                            "expected X, NV#, PIX, PXB, PHB, NODE or SYS for " + where + ", not " + Names.quote(word)));
            if ((column == row) != (cell.reach() == Connection.Reach.X)) {
                throw line.fault(
                        "expected X in the device's own column and nowhere else, but " + where + " has " + cell);
            }
            if (column < row && !cell.equals(rows.get(column).get(row))) {
                throw line.fault(where + " has " + cell + " here, but its own row has "
                        + rows.get(column).get(row));
            }
            cells.add(cell);
        }
        List<String> rest = words.subList(names.size() + 1, words.size());
        if (!rest.isEmpty() && Connection.parse(rest.get(0)).isPresent()) {
            throw line.fault("the row has more cells than the heading has devices");
        }
        rows.add(cells);
        // A virtual machine may hide the cores and show the NUMA node.
        affinities.add(rest.stream()
                .filter(word -> !word.equalsIgnoreCase("N/A"))
                .findFirst()
                .orElse(""));
    }

    int gpus() {
        return gpus;
    }

    int devices() {
        return names.size();
    }

    String name(int device) {
        return legend.getOrDefault(names.get(device), names.get(device));
    }

    Connection between(int a, int b) {
        return Math.min(a, b) < rows.size()
                ? rows.get(Math.min(a, b)).get(Math.max(a, b))
                : new Connection(Connection.Reach.HIDDEN, 0);
    }

    boolean showsAffinity() {
        return affinities.stream().anyMatch(affinity -> !affinity.isEmpty());
    }

    /** Whether two GPUs are near the same cores, as far as the table says. */
    boolean haveOneAffinity(int a, int b) {
        return affinities.get(a).equals(affinities.get(b));
    }
}
