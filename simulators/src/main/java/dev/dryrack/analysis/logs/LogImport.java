package dev.dryrack.analysis.logs;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.dryrack.analysis.evidence.Evidence;
import dev.dryrack.registry.Kinds;
import dev.dryrack.schema.InvalidInputException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * What a log holds.
 *
 * @param warnings each table and row that was skipped or is in doubt, with its line
 * @param unread those of the warnings that tell of a table which should have had results
 * @param text the log as it may be stored, which is without the environment that nccl-tests' JSON has
 */
public record LogImport(List<ImportedJob> jobs, List<String> warnings, List<String> unread, String text) {
    private static final int MAX_LINES = 1_000_000;
    private static final int MAX_REASONS = 5;

    private static final Pattern ANCHOR =
            Pattern.compile(readers().stream().map(LogReader::anchor).collect(joining("|")), Pattern.CASE_INSENSITIVE);

    private static List<LogReader> readers() {
        return List.of(
                new NcclReader(),
                new OsuReader(),
                new ImbReader(),
                new PerftestReader(),
                new P2pReader(),
                new NvbandwidthReader(),
                new ClpeakReader());
    }

    /**
     * Reads every table that a reader knows by its headings, whatever stands around it.
     *
     * @throws InvalidInputException if there is none, or a hint is needed
     */
    public static LogImport read(String log, Hints hints, Kinds kinds) {
        return read(log, new Answers(hints, List.of()), kinds);
    }

    /** The same, where tables may each have their own hints. */
    public static LogImport read(String log, Answers answers, Kinds kinds) {
        Tables tables = new Tables();
        String text = scan(log, answers, tables);
        tables.requireAnswered();
        date(text, tables.found());

        tables.handOutWarnings();
        List<ImportedJob> jobs = new ArrayList<>();
        for (MeasuredTable table : tables.found()) {
            try {
                jobs.add(new ImportedJob(table, kinds.require(table.kind)));
            } catch (InvalidInputException e) {
                tables.unread(table.heading, "a table " + e.getMessage());
            }
        }
        if (jobs.isEmpty()) {
            throw new InvalidInputException("", whyNothing(log, tables.warnings()));
        }
        return new LogImport(jobs, tables.warnings(), tables.unread(), text);
    }

    /** All that must be answered before the log can be read. An answer may bring a further question. */
    public static List<Question> questions(String log, Answers answers) {
        Tables tables = new Tables();
        scan(log, answers, tables);
        return tables.questions();
    }

    /** Fills the tables, and gives the text that may be stored. */
    private static String scan(String log, Answers answers, Tables tables) {
        if (log.lines().limit(MAX_LINES + 1).count() > MAX_LINES) {
            throw new InvalidInputException("", "a log may have " + MAX_LINES + " lines; import it in parts");
        }
        JsonLog json = JsonLog.of(log);
        try {
            json.read(answers.at(Answers.ALL), tables);
        } catch (InvalidInputException needsHint) {
            tables.ask(Question.in(needsHint, Answers.ALL));
        }
        List<LogReader> readers = readers();
        for (Transcript task : Transcript.of(
                json.text(), ANCHOR, line -> readerOf(line, readers).isPresent())) {
            readSections(task, answers, tables);
        }
        return json.text();
    }

    private static Optional<LogReader> readerOf(Line line, List<LogReader> readers) {
        // JSON has the same words as a heading, in quotes.
        return line.isRow() || line.text().startsWith("{") || line.text().startsWith("\"")
                ? Optional.empty()
                : readers.stream().filter(reader -> reader.heads(line)).findFirst();
    }

    private static void readSections(Transcript task, Answers answers, Tables tables) {
        List<LogReader> readers = readers();
        List<Line> lines = task.lines();
        NavigableMap<Integer, LogReader> headings = new TreeMap<>();
        for (int i = 0; i < lines.size(); i++) {
            int at = i;
            readerOf(lines.get(i), readers).ifPresent(reader -> headings.put(at, reader));
        }
        List<Line> preamble = lines.subList(0, headings.isEmpty() ? lines.size() : headings.firstKey());
        Crashes.firstIn(preamble).ifPresent(crash -> tables.fail(List.of(), crash, preamble));

        Map<LogReader, Map<String, String>> shared = new HashMap<>();
        int runStart = 0;
        for (Map.Entry<Integer, LogReader> heading : headings.entrySet()) {
            int at = heading.getKey();
            LogReader reader = heading.getValue();
            Integer next = headings.higherKey(at);
            List<Line> body = lines.subList(at + 1, requireNonNullElse(next, lines.size()));
            int runEnd = next == null ? Integer.MAX_VALUE : lastRow(lines.get(at), body);
            Section section = new Section(
                    lines.subList(requireNonNullElse(headings.lowerKey(at), -1) + 1, at),
                    lines.get(at),
                    body,
                    task.between(runStart, runEnd));
            runStart = runEnd;

            Map<String, String> evidence =
                    reader.sharesPreamble() ? shared.computeIfAbsent(reader, any -> new TreeMap<>()) : new TreeMap<>();
            evidence.putAll(Signs.in(section.run()));
            for (MeasuredTable table :
                    readSection(reader, section, answers.at(section.heading().number()), tables)) {
                evidence.forEach(table.provenance::putIfAbsent);
                if (table.hosts.isEmpty() && table.spec.path("nodes").asInt(1) == 1) {
                    task.host().ifPresent(table.hosts::add);
                }
            }
        }
    }

    private static int lastRow(Line heading, List<Line> body) {
        return body.stream().filter(Line::isRow).mapToInt(Line::number).max().orElse(heading.number());
    }

    /** A table has the last time that is printed up to its heading, or else the first below it. */
    private static void date(String log, List<MeasuredTable> tables) {
        NavigableMap<Integer, Instant> times = new TreeMap<>();
        int number = 0;
        for (Iterator<String> lines = log.lines().iterator(); lines.hasNext(); ) {
            int at = ++number;
            String line = lines.next();
            // uname prints when the kernel was built.
            if (!line.contains("SMP")) {
                Dates.in(line).ifPresent(time -> times.put(at, time));
            }
        }
        for (MeasuredTable table : tables) {
            Optional.ofNullable(times.floorEntry(table.heading.number()))
                    .or(() -> Optional.ofNullable(times.firstEntry()))
                    .ifPresent(time -> table.provenance.put(
                            Evidence.MEASURED_AT, time.getValue().toString()));
        }
    }

    private static List<MeasuredTable> readSection(LogReader reader, Section section, Hints hints, Tables tables) {
        Optional<Line> crash = Crashes.firstIn(section.body());
        int earlier = tables.found().size();
        try {
            reader.read(section, hints, tables);
        } catch (InvalidInputException needsHint) {
            // A run that crashed has failed, whatever it was.
            if (crash.isEmpty()) {
                tables.ask(Question.in(needsHint, section.heading().number()));
                return List.of();
            }
            tables.warn(
                    section.heading().number(), "left out the rows of a run that crashed: " + needsHint.getMessage());
        }
        List<MeasuredTable> added =
                List.copyOf(tables.found().subList(earlier, tables.found().size()));
        crash.ifPresent(line -> tables.fail(added, line, section.before()));
        return added;
    }

    private static String whyNothing(String log, List<String> warnings) {
        if (!warnings.isEmpty()) {
            return "nothing in this log could be imported: "
                    + warnings.stream().limit(MAX_REASONS).collect(joining("; "));
        }
        return log.indexOf('\0') >= 0
                ? "this is not text; if it is compressed, or UTF-16 with no byte-order mark, convert it first"
                : "found no table that Dryrack knows. Paste the output, with its column headings, of OSU, the Intel MPI"
                        + " Benchmarks, nccl-tests, rccl-tests, perftest, p2pBandwidthLatencyTest, nvbandwidth or clpeak";
    }
}
