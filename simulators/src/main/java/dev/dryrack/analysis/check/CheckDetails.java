package dev.dryrack.analysis.check;

import dev.dryrack.kind.Metric;
import dev.dryrack.schema.Doc;
import org.jspecify.annotations.Nullable;

@Doc("How a measured point stands to the model.")
record CheckDetails(
        String metric,
        String unit,
        Metric.Better better,
        Verdict standing,
        @Doc("Where the band is from.") @Nullable String bandFrom) {}
