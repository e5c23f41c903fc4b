package dev.dryrack.analysis.logs;

import static java.util.Objects.requireNonNullElse;

import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.schema.Json;
import dev.dryrack.schema.Names;
import dev.dryrack.schema.Violation;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/** What the readers have found in a log, and what they passed over. */
final class Tables {
    static final String COLLECTIVE = "mpi-collective";

    private static final int MAX_WARNINGS = 200;
    private static final int MAX_QUESTIONS = 400;
    private static final int MAX_TABLES = 25_000;
    private static final int MAX_ROWS = 500_000;

    private final List<MeasuredTable> found = new ArrayList<>();
    private final List<String> warnings = new ArrayList<>();
    private final List<String> unread = new ArrayList<>();
    private final List<Integer> warnedLines = new ArrayList<>();
    private final List<Question> questions = new ArrayList<>();
    private int moreWarnings;
    private int rows;

    MeasuredTable open(String tool, Line heading, String title, String kind, ObjectNode spec, String... swept) {
        requireWithin(found.size() + 1, MAX_TABLES, "tables");
        MeasuredTable table = new MeasuredTable(this, heading, title, kind, spec, List.of(swept));
        table.provenance.put("tool", tool);
        found.add(table);
        return table;
    }

    /**
     * Marks the tables of a run that crashed. One that got no further than its preamble is given a table with no rows.
     */
    void fail(List<MeasuredTable> ofRun, Line crash, List<Line> preamble) {
        String why = Crashes.describe(crash);
        warn(crash.number(), "the run failed here");
        ofRun.forEach(table -> table.failure = why);
        if (ofRun.isEmpty()) {
            MeasuredTable empty = open("unknown", crash, "run that failed", COLLECTIVE, Json.object());
            RankList ranks = RankList.in(preamble);
            empty.hosts.addAll(ranks.hosts());
            empty.ranOn(ranks.devices());
            empty.failure = why;
        }
    }

    /** Passes over a table that there is no model for. */
    void skip(Line heading, String what) {
        warn(heading.number(), "skipped the table " + Names.quote(what) + ", which Dryrack has no model for");
    }

    /** Notes something that should have had results, so that a check does not pass without it. */
    void unread(Line heading, String what) {
        warn(heading.number(), "skipped " + what);
        if (unread.size() < MAX_WARNINGS) {
            unread.add("line " + heading.number() + " has " + what);
        }
    }

    List<String> unread() {
        return unread;
    }

    void warn(int line, String warning) {
        if (warnings.size() < MAX_WARNINGS) {
            warnings.add("line " + line + ": " + warning);
            warnedLines.add(line);
        } else {
            moreWarnings++;
        }
    }

    /** Gives each warning to the table above its line, or else to the first. */
    void handOutWarnings() {
        NavigableMap<Integer, MeasuredTable> byLine = new TreeMap<>();
        found.forEach(table -> byLine.putIfAbsent(table.heading.number(), table));
        for (int i = 0; i < warnings.size() && !byLine.isEmpty(); i++) {
            requireNonNullElse(byLine.floorEntry(warnedLines.get(i)), byLine.firstEntry())
                    .getValue()
                    .warnings
                    .add(warnings.get(i));
        }
    }

    void ask(List<Question> ofTable) {
        if (questions.size() < MAX_QUESTIONS) {
            questions.addAll(ofTable);
        }
    }

    List<Question> questions() {
        return questions;
    }

    /** @throws InvalidInputException with the questions of the first table that has any */
    void requireAnswered() {
        if (!questions.isEmpty()) {
            throw new InvalidInputException(questions.stream()
                    .filter(question -> question.line() == questions.get(0).line())
                    .map(question -> new Violation("/" + question.parameter(), question.detail()))
                    .distinct()
                    .toList());
        }
    }

    void countRow() {
        requireWithin(++rows, MAX_ROWS, "rows");
    }

    List<MeasuredTable> found() {
        return found;
    }

    List<String> warnings() {
        return moreWarnings == 0
                ? warnings
                : Stream.concat(warnings.stream(), Stream.of("and " + moreWarnings + " more warnings"))
                        .toList();
    }

    private static void requireWithin(int count, int limit, String what) {
        if (count > limit) {
            throw new InvalidInputException("", "a log may have " + limit + " " + what + "; import it in parts");
        }
    }
}
