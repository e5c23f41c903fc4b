package dev.dryrack.schema;

import static java.util.stream.Collectors.joining;

import java.util.List;

/** Input that cannot be used, with where it is wrong and what would be right. */
public class InvalidInputException extends RuntimeException {
    private static final int MAX_REPORTED = 20;

    private final List<Violation> violations;

    public InvalidInputException(String pointer, String detail) {
        this(List.of(new Violation(pointer, detail)));
    }

    public InvalidInputException(List<Violation> violations) {
        // No stack trace: it is the user's fault to mend, and a sweep may raise it for each of its points.
        super(null, null, false, false);
        this.violations = violations.stream().limit(MAX_REPORTED).toList();
    }

    public List<Violation> violations() {
        return violations;
    }

    /** The same faults, seen from a document that holds this input at {@code parent}. */
    public InvalidInputException under(String parent) {
        return new InvalidInputException(
                violations.stream().map(violation -> violation.under(parent)).toList());
    }

    @Override
    public String getMessage() {
        return violations.stream().map(Violation::toString).collect(joining("; "));
    }
}
