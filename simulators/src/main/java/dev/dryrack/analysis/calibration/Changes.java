package dev.dryrack.analysis.calibration;

import dev.dryrack.machine.Machine;
import dev.dryrack.machine.Source;
import dev.dryrack.schema.Json;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Says what a fit did to a machine. */
final class Changes {
    /** A knob is fixed if the data at least halve the variance that it started with. */
    private static final double FIXED_BELOW = Math.sqrt(0.5);

    private Changes() {}

    /** Lists in the summary what moved and what the data could not fix, and gives the sources of the former. */
    static Map<String, Source> describe(
            Machine base, Fit fit, List<Knob> all, ObjectNode summary, Set<String> warnings) {
        Map<String, Source> sources = new LinkedHashMap<>();
        ArrayNode parameters = summary.putArray("parameters");
        ArrayNode unfixed = summary.putArray("unfixed");
        for (Knob knob : all) {
            int i = fit.knobs().indexOf(knob);
            boolean fixed = i >= 0 && fit.uncertainty()[i] < FIXED_BELOW * knob.doubt();
            if (!fixed) {
                unfixed.add(knob.path());
            }
            if (i < 0) {
                continue;
            }
            double position = fit.positions()[i];
            parameters
                    .addObject()
                    .put("path", knob.path())
                    .set("before", knob.start())
                    .set("after", knob.valueAt(position))
                    .put("withinFactor", Math.exp(fit.uncertainty()[i]))
                    .put("fixed", fixed);
            if (position == 0) {
                continue;
            }
            sources.put(
                    knob.pointer(),
                    fixed
                            ? new Source(Source.Known.FITTED, "Calibrated from " + Json.plain(knob.start()) + ".")
                            : new Source(
                                    Source.Known.ASSUMED,
                                    "Calibration moved it from " + Json.plain(knob.start())
                                            + ", but the measurements hardly fix it."));
            if (Math.abs(position) > Math.log(20)) {
                warnings.add(
                        knob.path()
                                + " moved more than twentyfold, which suggests a machine in trouble or the wrong base; check the measurements first");
            }
        }
        describeAlgorithms(base, fit, summary, sources);
        return sources;
    }

    private static void describeAlgorithms(Machine base, Fit fit, ObjectNode summary, Map<String, Source> sources) {
        for (String operation : fit.machine().hardware().path("algorithms").propertyNames()) {
            String pointer = "/algorithms/" + operation;
            if (!fit.machine().hardware().at(pointer).equals(base.hardware().at(pointer))) {
                summary.withObject("algorithms")
                        .set(operation, fit.machine().hardware().at(pointer));
                sources.put(
                        pointer,
                        new Source(
                                Source.Known.FITTED, "The algorithms that best explain how the measured times grow."));
            }
        }
    }
}
