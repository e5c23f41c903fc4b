package dev.dryrack.analysis.logs;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.dryrack.registry.Kinds;
import dev.dryrack.schema.InvalidInputException;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;

/**
 * What a log holds.
 *
 * @param warnings each table and row that was skipped or is in doubt, with its line
 * @param unread those of the warnings that tell of a table which should have had results
 */
public record LogImport(List<ImportedJob> jobs, List<String> warnings, List<String> unread) {
    private static final int MAX_LINES = 1_000_000;
    private static final int MAX_REASONS = 5;

    private static List<LogReader> readers() {
        return List.of(
                new NcclReader(),
                new OsuReader(),
                new ImbReader(),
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
        if (log.lines().limit(MAX_LINES + 1).count() > MAX_LINES) {
            throw new InvalidInputException("", "a log may have " + MAX_LINES + " lines; import it in parts");
        }
        Tables tables = new Tables();
        readSections(Line.split(log), hints, tables);
        List<ImportedJob> jobs = new ArrayList<>();
        List<String> unread = new ArrayList<>();
        for (MeasuredTable table : tables.found()) {
            try {
                jobs.add(new ImportedJob(table, kinds.require(table.kind)));
            } catch (InvalidInputException e) {
                tables.warn(table.heading.number(), "skipped a table " + e.getMessage());
                unread.add("line " + table.heading.number() + " has a table " + e.getMessage());
            }
        }
        if (jobs.isEmpty()) {
            throw new InvalidInputException("", whyNothing(log, tables.warnings()));
        }
        return new LogImport(jobs, tables.warnings(), unread);
    }

    private static void readSections(List<Line> lines, Hints hints, Tables tables) {
        List<LogReader> readers = readers();
        NavigableMap<Integer, LogReader> headings = new TreeMap<>();
        for (int i = 0; i < lines.size(); i++) {
            Line line = lines.get(i);
            int at = i;
            if (!line.isRow()) {
                readers.stream()
                        .filter(reader -> reader.heads(line))
                        .findFirst()
                        .ifPresent(reader -> headings.put(at, reader));
            }
        }
        List<Line> preamble = lines.subList(0, headings.isEmpty() ? lines.size() : headings.firstKey());
        Crashes.firstIn(preamble).ifPresent(crash -> tables.fail(List.of(), crash, preamble));
        headings.forEach((at, reader) -> {
            int from = requireNonNullElse(headings.lowerKey(at), -1) + 1;
            int end = requireNonNullElse(headings.higherKey(at), lines.size());
            readSection(
                    reader,
                    new Section(lines.subList(from, at), lines.get(at), lines.subList(at + 1, end)),
                    hints,
                    tables);
        });
    }

    private static void readSection(LogReader reader, Section section, Hints hints, Tables tables) {
        Optional<Line> crash = Crashes.firstIn(section.body());
        int earlier = tables.found().size();
        try {
            reader.read(section, hints, tables);
        } catch (InvalidInputException needsHint) {
            // A run that crashed has failed, whatever it was.
            if (crash.isEmpty()) {
                throw needsHint;
            }
            tables.warn(
                    section.heading().number(), "left out the rows of a run that crashed: " + needsHint.getMessage());
        }
        crash.ifPresent(line -> tables.fail(
                List.copyOf(tables.found().subList(earlier, tables.found().size())), line, section.before()));
    }

    private static String whyNothing(String log, List<String> warnings) {
        if (!warnings.isEmpty()) {
            return "nothing in this log could be imported: "
                    + warnings.stream().limit(MAX_REASONS).collect(joining("; "));
        }
        return log.indexOf('\0') >= 0
                ? "this is not UTF-8 text; if it is UTF-16, as PowerShell writes, or compressed, convert it first"
                : "found no table that Dryrack knows. Paste the output, with its column headings, of OSU, the Intel MPI"
                        + " Benchmarks, nccl-tests, rccl-tests, p2pBandwidthLatencyTest, nvbandwidth or clpeak";
    }
}
