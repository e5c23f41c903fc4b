package dev.dryrack.analysis.calibration;

import dev.dryrack.machine.Machine;
import dev.dryrack.machine.Source;
import dev.dryrack.schema.Json;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import tools.jackson.databind.JsonNode;

/**
 * What a fit did to a machine.
 *
 * @param sources those of the values that moved
 */
record Changes(
        List<CalibrationSummary.Parameter> parameters,
        List<String> unfixed,
        Map<String, JsonNode> algorithms,
        Map<String, Source> sources) {
    /** A knob is fixed if the data at least halve the variance that it started with. */
    private static final double FIXED_BELOW = Math.sqrt(0.5);

    static Changes of(Machine base, Fit fit, List<Knob> all, Set<String> warnings) {
        Map<String, Source> sources = new LinkedHashMap<>();
        List<CalibrationSummary.Parameter> parameters = new ArrayList<>();
        List<String> unfixed = new ArrayList<>();
        for (Knob knob : all) {
            int i = fit.knobs().indexOf(knob);
            boolean fixed = i >= 0 && fit.uncertainty().together()[i] < FIXED_BELOW * knob.doubt();
            if (!fixed) {
                unfixed.add(knob.path());
            }
            if (i < 0) {
                continue;
            }
            double position = fit.positions()[i];
            parameters.add(new CalibrationSummary.Parameter(
                    knob.path(),
                    knob.start(),
                    knob.valueAt(position),
                    Math.exp(fit.uncertainty().together()[i]),
                    fixed));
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
        return new Changes(parameters, unfixed, algorithms(base, fit, sources), sources);
    }

    private static Map<String, JsonNode> algorithms(Machine base, Fit fit, Map<String, Source> sources) {
        Map<String, JsonNode> fitted = new LinkedHashMap<>();
        for (String operation : fit.machine().hardware().path("algorithms").propertyNames()) {
            String pointer = "/algorithms/" + operation;
            if (!fit.machine().hardware().at(pointer).equals(base.hardware().at(pointer))) {
                fitted.put(operation, fit.machine().hardware().at(pointer));
                sources.put(
                        pointer,
                        new Source(
                                Source.Known.FITTED, "The algorithms that best explain how the measured times grow."));
            }
        }
        JsonNode library = fit.machine().hardware().at("/mpi/library");
        if (!library.equals(base.hardware().at("/mpi/library"))) {
            fitted.put("library", library);
            sources.put(
                    "/mpi/library",
                    new Source(Source.Known.FITTED, "The library whose rules best explain the measured times."));
        }
        return fitted;
    }
}
