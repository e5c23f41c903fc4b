package dev.dryrack.analysis.logs;

/** Reads one tool's tables. A reader is made for each log, and may remember what it saw in earlier sections. */
interface LogReader {
    /** Whether this line heads one of this tool's tables. */
    boolean heads(Line line);

    /** @throws InvalidInputException naming what the log does not say and the hints do not give */
    void read(Section section, Hints hints, Tables tables);
}
