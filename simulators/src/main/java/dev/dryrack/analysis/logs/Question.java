package dev.dryrack.analysis.logs;

import dev.dryrack.schema.Doc;
import dev.dryrack.schema.InvalidInputException;
import java.util.List;

@Doc("What a log does not say of one of its tables.")
public record Question(
        @Doc("That of the table's heading, or 0 for the whole log.")
        int line,

        @Doc("nodes, ranksPerNode or operation.") String parameter,
        String detail) {

    /** @throws InvalidInputException the refusal itself, if no answer would help */
    static List<Question> in(InvalidInputException refusal, int line) {
        if (refusal.violations().stream()
                .anyMatch(violation -> violation.pointer().isEmpty())) {
            throw refusal;
        }
        return refusal.violations().stream()
                .map(violation -> new Question(line, violation.pointer().substring(1), violation.detail()))
                .toList();
    }
}
