package dev.dryrack.job;

import dev.dryrack.schema.Doc;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

@Doc("The result of one combination of a job's sweep.")
public record Point(
        @Doc("Its place in the sweep, from 0.") int index,

        @Doc("The swept values, by path, with sizes as numbers of bytes.")
        ObjectNode params,

        @Doc("In the units that the result gives.") Map<String, Double> metrics,
        @Doc("What limits it, in words.") String bottleneck,
        List<String> warnings,
        @Doc("Why it has no metrics.") @Nullable String error) {

    /** A metric, or a swept number or quantity. */
    public Optional<Double> amountOf(String metricOrPath) {
        return Optional.ofNullable(metrics.get(metricOrPath)).or(() -> Params.amount(params.path(metricOrPath)));
    }
}
