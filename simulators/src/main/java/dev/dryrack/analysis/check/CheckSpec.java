package dev.dryrack.analysis.check;

import dev.dryrack.schema.Doc;
import dev.dryrack.schema.InvalidInputException;
import java.util.List;

@Doc("Measurements to hold against the machine.")
public record CheckSpec(
        @Doc("The ids of finished jobs, usually imported or measured ones.")
        List<String> jobs) {
    private static final int MAX_JOBS = 25_000;

    public CheckSpec {
        if (jobs.isEmpty() || jobs.size() > MAX_JOBS) {
            throw new InvalidInputException("/jobs", "expected the ids of 1 to " + MAX_JOBS + " jobs");
        }
    }
}
