package dev.dryrack.analysis.logs;

import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.schema.Names;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What the user says of a whole log, and of single tables by their headings' lines. */
public final class Answers {
    /** Stands for the whole log, where a line is expected. */
    static final int ALL = 0;

    private static final Pattern ANSWER =
            Pattern.compile("(\\d{1,9}):(?:nodes:(\\d{1,9})|ranksPerNode:(\\d{1,9})|operation:(.+))");

    private final Hints whole;
    private final Map<Integer, Hints> byLine = new HashMap<>();

    /** @param answers each {@code LINE:PARAMETER:VALUE} */
    public Answers(Hints whole, List<String> answers) {
        this.whole = whole;
        for (String answer : answers) {
            Matcher parts = ANSWER.matcher(answer);
            if (!parts.matches()) {
                throw new InvalidInputException(
                        "/answer",
                        "expected LINE:nodes:N, LINE:ranksPerNode:N or LINE:operation:NAME, but found "
                                + Names.quote(answer));
            }
            Hints one = new Hints(
                    parts.group(2) == null ? null : Integer.valueOf(parts.group(2)),
                    parts.group(3) == null ? null : Integer.valueOf(parts.group(3)),
                    parts.group(4),
                    null);
            byLine.merge(Integer.valueOf(parts.group(1)), one, Hints::with);
        }
    }

    Hints at(int line) {
        return whole.with(byLine.getOrDefault(ALL, Hints.NONE)).with(byLine.getOrDefault(line, Hints.NONE));
    }
}
