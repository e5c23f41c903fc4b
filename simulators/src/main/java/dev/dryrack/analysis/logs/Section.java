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
 */
record Section(List<Line> before, Line heading, List<Line> body) {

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

    List<Line> rows() {
        return body.stream().filter(Line::isRow).toList();
    }
}
