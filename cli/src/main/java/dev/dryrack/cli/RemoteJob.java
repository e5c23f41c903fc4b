package dev.dryrack.cli;

import dev.dryrack.cli.client.ApiClient;
import dev.dryrack.cli.client.ApiPath;
import dev.dryrack.cli.failure.CommandFailure;
import dev.dryrack.cli.print.ProgressBar;
import dev.dryrack.cli.print.ResultTable;
import dev.dryrack.schema.Names;
import java.io.PrintWriter;
import java.util.Set;
import tools.jackson.databind.JsonNode;

/** A job on a server, which a command follows and prints. */
record RemoteJob(ApiClient api, String id) {
    private static final Set<String> UNDER_WAY = Set.of("queued", "running");
    private static final long LONGEST_PAUSE_MILLIS = 500;

    /** Shows progress until the job ends. It polls, which outlasts proxies that cut an idle event stream. */
    void awaitEnd(PrintWriter err) throws InterruptedException {
        try (var bar = new ProgressBar(err, Boolean.getBoolean("dryrack.terminal"))) {
            for (long pause = 20; ; pause = Math.min(2 * pause, LONGEST_PAUSE_MILLIS)) {
                JsonNode job = api.get(ApiPath.of("jobs", id));
                String state = job.path("state").asString();
                bar.show(
                        state,
                        job.at("/progress/done").asLong(),
                        job.at("/progress/total").asLong());
                if (!UNDER_WAY.contains(state)) {
                    return;
                }
                Thread.sleep(pause);
            }
        }
    }

    /** Prints every point so far, and gives the exit code. A job that has not succeeded is an error. */
    int printResult(ResultFormat format, PrintWriter out, PrintWriter err) {
        JsonNode job = api.get(ApiPath.of("jobs", id));
        ApiPath route = ApiPath.of("jobs", id, "result");
        // The server writes the CSV and the report, so then only the summary is wanted of the JSON.
        JsonNode result = api.getAll(
                route, "points", format == ResultFormat.CSV || format == ResultFormat.HTML ? 1 : Integer.MAX_VALUE);
        switch (format) {
            case TABLE -> new ResultTable(result).print(out);
            case JSON -> out.println(result.toPrettyString());
            case CSV, HTML -> api.download(route.with("format", Names.of(format)), out);
        }
        out.flush();
        requireSuccess(job);
        return UnmetRequirements.of(result, err);
    }

    void requireSuccess() {
        requireSuccess(api.get(ApiPath.of("jobs", id)));
    }

    private static void requireSuccess(JsonNode job) {
        String state = job.path("state").asString();
        if (state.equals("failed")) {
            throw new CommandFailure("The job failed: " + job.path("error").asString());
        }
        if (!state.equals("succeeded")) {
            throw new CommandFailure("The job is " + state + ", with " + progress(job) + " points done");
        }
    }

    static String progress(JsonNode job) {
        return job.at("/progress/done").asString() + "/"
                + job.at("/progress/total").asString();
    }
}
