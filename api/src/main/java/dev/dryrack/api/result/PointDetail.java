package dev.dryrack.api.result;

import dev.dryrack.db.job.ExplainedPoint;
import dev.dryrack.job.Explanation;
import dev.dryrack.job.Origin;
import dev.dryrack.job.Point;
import dev.dryrack.kind.Bound;
import dev.dryrack.kind.Share;
import dev.dryrack.schema.Doc;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

@Doc("A point with its inputs and its explanation.")
public record PointDetail(
        int index,
        Origin source,
        ObjectNode params,
        Map<String, Double> metrics,
        String bottleneck,
        List<String> warnings,
        @Nullable String error,

        @Doc("With the swept values put in and the defaults written out.")
        ObjectNode spec,

        @Doc("With the overrides applied. Null where no machine was simulated.") @Nullable
        ObjectNode machine,

        List<Share> breakdown,
        @Nullable Bound bound,

        @Doc(
                "Whatever else its kind has to say. The kind's schema names the record, as x-details. An imported point has an ImportedJobLogRow.")
        ObjectNode details,

        @Doc("What the workload computed.") ObjectNode outputs,
        @Doc("The names of its artifacts.") List<String> artifacts,

        @Doc("Says which artifacts come from a later model version than the numbers, if any do.") @Nullable
        String artifactsNote) {

    static PointDetail of(
            ExplainedPoint stored,
            Origin source,
            ObjectNode spec,
            @Nullable ObjectNode machine,
            @Nullable String artifactsNote) {
        Point point = stored.point();
        Explanation why = stored.explanation();
        return new PointDetail(
                point.index(),
                source,
                point.params(),
                point.metrics(),
                point.bottleneck(),
                point.warnings(),
                point.error(),
                spec,
                machine,
                why.breakdown(),
                why.bound(),
                why.details(),
                why.outputs(),
                why.artifacts(),
                artifactsNote);
    }
}
