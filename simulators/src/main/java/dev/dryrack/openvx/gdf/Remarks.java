package dev.dryrack.openvx.gdf;

import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.schema.Violation;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** What there is to say about a file's lines. Faults are gathered, so that one try shows many. */
final class Remarks {
    /** A file of another kind has one on every line. */
    private static final int MAX_FAULTS = 20;

    private final Set<String> warnings = new LinkedHashSet<>();
    private final List<Violation> faults = new ArrayList<>();

    static InvalidInputException fault(String detail) {
        return new InvalidInputException("", detail);
    }

    void warn(int line, String warning) {
        warnings.add("line " + line + ": " + warning);
    }

    void refuse(int line, String detail) {
        faults.add(new Violation("", "line " + line + ": " + detail));
    }

    /** Blames the line for any fault that the action finds. */
    void at(int line, Runnable action) {
        try {
            action.run();
        } catch (InvalidInputException e) {
            refuse(line, e.getMessage());
        }
        if (faults.size() >= MAX_FAULTS) {
            stopIfRefused();
        }
    }

    void stopIfRefused() {
        if (!faults.isEmpty()) {
            throw new InvalidInputException(faults);
        }
    }

    List<String> warnings() {
        return List.copyOf(warnings);
    }
}
