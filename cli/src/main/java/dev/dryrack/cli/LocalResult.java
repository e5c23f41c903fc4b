package dev.dryrack.cli;

import dev.dryrack.analysis.report.Html;
import dev.dryrack.analysis.writeup.ResultDocument;
import dev.dryrack.cli.print.ResultTable;
import dev.dryrack.job.CsvExport;
import dev.dryrack.job.Explanation;
import dev.dryrack.job.JobPlan;
import dev.dryrack.job.Result;
import dev.dryrack.job.SimulatedPlan;
import dev.dryrack.kind.Context;
import dev.dryrack.schema.Json;
import java.io.IOException;
import java.io.PrintWriter;

/** Prints a result that was made here, with no server. */
final class LocalResult {
    private LocalResult() {}

    static void print(JobPlan plan, Result result, Context context, ResultFormat format, PrintWriter out)
            throws IOException {
        switch (format) {
            case TABLE -> new ResultTable(Json.tree(result)).print(out);
            case JSON -> out.println(Json.tree(result).toPrettyString());
            case CSV ->
                CsvExport.write(
                        out,
                        result.source(),
                        result.points().stream()
                                .flatMap(point -> point.params().propertyNames().stream())
                                .distinct()
                                .toList(),
                        result.metrics().values(),
                        result.points());
            case HTML ->
                Html.write(
                        ResultDocument.of(
                                plan,
                                result,
                                null,
                                index -> plan instanceof SimulatedPlan simulated
                                        ? simulated.run(index, context).explanation()
                                        : Explanation.none()),
                        out);
        }
        out.flush();
    }
}
