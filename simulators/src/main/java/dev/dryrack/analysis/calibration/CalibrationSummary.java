package dev.dryrack.analysis.calibration;

import dev.dryrack.schema.Default;
import dev.dryrack.schema.Doc;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

@Doc("What a calibration did to a machine, and how well it now fits.")
record CalibrationSummary(
        @Doc("Whether the model could not be brought near the measurements. The first warning then says by how much.")
        @Default("false")
        boolean failed,

        @Doc("The machine that it started from, as NAME@VERSION.")
        String base,

        Stages error,
        List<Parameter> parameters,

        @Doc("The paths of the values that the measurements could not fix.")
        List<String> unfixed,

        @Doc("The rules that were fitted, by operation, and the library if one was recognised.") @Default("{}")
        Map<String, JsonNode> algorithms,

        List<String> warnings,

        @Doc("The machine that was saved, as NAME@VERSION.") @Nullable
        String machine) {

    record Stages(
            Errors before,

            @Doc("With physical values fitted, and no corrections.")
            Errors physical,

            Errors after,

            @Doc("On each workload's largest run, of a fit to the rest.") @Nullable
            Errors largestLeftOut) {}

    record Parameter(
            String path,
            JsonNode before,
            JsonNode after,
            @Doc("How closely the measurements fix it.") double withinFactor,
            boolean fixed) {}
}
