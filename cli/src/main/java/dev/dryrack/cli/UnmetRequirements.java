package dev.dryrack.cli;

import dev.dryrack.cli.failure.Exit;
import dev.dryrack.job.GoalSummary;
import java.io.PrintWriter;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/** Turns a result's summary into an exit code, so that a script can act on it. */
final class UnmetRequirements {
    private UnmetRequirements() {}

    static int of(JsonNode result, PrintWriter err) {
        Optional<GoalSummary> goal = GoalSummary.in(result.path("summary"));
        if (goal.isPresent()) {
            // A search is expected to try points that miss.
            return goal.get().decision().met() ? Exit.SUCCESS : Exit.BAD_VERDICT;
        }
        int unmet = result.at("/summary/unmet").size();
        if (unmet == 0) {
            return Exit.SUCCESS;
        }
        err.println((unmet == 1 ? "1 point misses" : unmet + " points miss") + " the job's requirements.");
        return Exit.BAD_VERDICT;
    }
}
