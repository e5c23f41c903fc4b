package dev.dryrack.analysis.calibration;

import dev.dryrack.kind.Outcome;
import dev.dryrack.schema.Doc;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.descriptive.rank.Percentile;

@Doc("Relative errors, as shares: 0.1 is 10%.")
record Errors(double median, double p90, int points) {

    static Errors of(List<Observation> observations, List<Outcome> outcomes) {
        double[] errors = IntStream.range(0, outcomes.size())
                .mapToDouble(i -> Math.abs(
                        outcomes.get(i).metric(observations.get(i).metric().name())
                                        / observations.get(i).value()
                                - 1))
                .toArray();
        return new Errors(
                new Percentile().evaluate(errors, 50),
                new Percentile()
                        .withEstimationType(Percentile.EstimationType.R_1)
                        .evaluate(errors, 90),
                errors.length);
    }
}
