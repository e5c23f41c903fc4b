package dev.dryrack.cluster.topo;

import dev.dryrack.cluster.hardware.Server;
import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.schema.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** The matrix that {@code nvidia-smi topo -m} prints. Its devices are the GPUs, and then the network cards. */
final class TopoTable {
    private static final int MAX_CHARACTERS = 1 << 20;

    private static final Pattern TERMINAL_ESCAPE = Pattern.compile("(?:\\e|\\^\\[)?\\[\\d{1,3}m");
    /** Blanks, and what a spreadsheet, a Markdown table or a quoted e-mail puts between cells. */
    private static final Pattern SEPARATOR = Pattern.compile("[\\s\\h\\x{feff},;|\">]+");

    private static final Pattern GPU = Pattern.compile("GPU\\d+", Pattern.CASE_INSENSITIVE);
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
    private final List<String> affinities = new ArrayList<>();

    /** @throws InvalidInputException naming the line that is no part of such a table */
    TopoTable(String text, List<String> warnings) {
        List<Line> lines = split(text);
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
        List<Line> lines = new ArrayList<>();
        int number = 0;
        for (String raw : text.lines().toList()) {
            number++;
            if (raw.chars().anyMatch(Character::isLetter)) {
                List<String> words = SEPARATOR
                        .splitAsStream(TERMINAL_ESCAPE.matcher(raw).replaceAll(" "))
                        .filter(word -> !word.isEmpty())
                        .toList();
                if (!words.isEmpty()) {
                    lines.add(new Line(number, words));
                }
            }
        }
        return lines;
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
        affinities.add(String.join(" ", rest.subList(0, Math.min(1, rest.size()))));
    }

    int gpus() {
        return gpus;
    }

    int devices() {
        return names.size();
    }

    String name(int device) {
        return names.get(device);
    }

    Connection between(int a, int b) {
        return Math.min(a, b) < rows.size()
                ? rows.get(Math.min(a, b)).get(Math.max(a, b))
                : new Connection(Connection.Reach.HIDDEN, 0);
    }

    /** Whether two GPUs are near the same cores, as far as the table says. */
    boolean haveOneAffinity(int a, int b) {
        return affinities.get(a).equals(affinities.get(b));
    }
}
