package dev.dryrack.analysis.logs;

import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A table's place in a log.
 *
 * @param before the lines since the heading of the table before, where its title is
 * @param body the lines up to the next heading of any tool
 * @param run what was printed from the last row of the table before to this table's last, debug lines included
 */
record Section(List<Line> before, Line heading, List<Line> body, Transcript run) {

    /** The match nearest above the heading. */
    Optional<Matcher> above(Pattern pattern) {
        for (int i = before.size() - 1; i >= 0; i--) {
            Optional<Matcher> match =
                    before.get(i).isRow() ? Optional.empty() : before.get(i).find(pattern);
            if (match.isPresent()) {
                return match;
            }
        }
        return Optional.empty();
    }

    LaunchLine launch() {
        return LaunchLine.in(run.lines());
    }

    /** The first match among the run's commands and debug lines. */
    Optional<Matcher> setting(Pattern pattern) {
        return Signs.settings(run).stream()
                .flatMap(line -> line.find(pattern).stream())
                .findFirst();
    }
}
