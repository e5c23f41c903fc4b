package dev.dryrack.analysis.calibration;

import dev.dryrack.schema.Default;
import dev.dryrack.schema.Doc;
import dev.dryrack.schema.InvalidInputException;
import java.util.List;

@Doc("Fits the machine to measurements, and saves the result.")
public record CalibrationSpec(
        @Doc("The ids of imported or measured jobs.") List<String> jobs,
        @Doc("The name to save the fitted machine under.") String name,

        @Doc("Whether to add correction curves for what the fitted model still misses.") @Default("true")
        boolean corrections) {

    public CalibrationSpec {
        if (jobs.isEmpty()) {
            throw new InvalidInputException("/jobs", "expected at least one job");
        }
    }
}
