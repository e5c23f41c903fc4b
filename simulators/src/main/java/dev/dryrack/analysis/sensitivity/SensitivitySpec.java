package dev.dryrack.analysis.sensitivity;

import dev.dryrack.schema.Default;
import dev.dryrack.schema.Doc;
import dev.dryrack.schema.Range;

@Doc("A simulated point, whose machine's parameters are to be ranked by their effect on it.")
public record SensitivitySpec(
        @Doc("The id of a simulated job, or baseline:NAME.") String job,

        @Doc("The index of one of its points.") @Default("0") @Range(min = 0)
        int point) {}
