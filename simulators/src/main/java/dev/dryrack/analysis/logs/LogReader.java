package dev.dryrack.analysis.logs;

/** Reads one tool's tables. A reader is made for each log, and may remember what it saw in earlier sections. */
interface LogReader {
    /** A regular expression for the start of a line that only this tool prints. What stands before it is a prefix. */
    String anchor();

    /** Whether the tool prints several tables below one preamble, whose evidence then holds for all. */
    default boolean sharesPreamble() {
        return false;
    }

    /** Whether this line heads one of this tool's tables. */
    boolean heads(Line line);

    /** @throws InvalidInputException naming what the log does not say and the hints do not give */
    void read(Section section, Hints hints, Tables tables);
}
