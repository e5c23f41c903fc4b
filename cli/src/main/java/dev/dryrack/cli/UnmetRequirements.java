package dev.dryrack.cli;

import dev.dryrack.cli.failure.Exit;
import java.io.PrintWriter;
import tools.jackson.databind.JsonNode;

/** Turns a result's summary into an exit code, so that a script can act on it. */
final class UnmetRequirements {
    private UnmetRequirements() {}

    static int of(JsonNode result, PrintWriter err) {
        int unmet = result.at("/summary/unmet").size();
        if (unmet == 0) {
            return Exit.SUCCESS;
        }
        err.println((unmet == 1 ? "1 point misses" : unmet + " points miss") + " the job's requirements.");
        return Exit.BAD_VERDICT;
    }
}
