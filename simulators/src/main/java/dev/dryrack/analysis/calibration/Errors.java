package dev.dryrack.analysis.calibration;

import dev.dryrack.analysis.accuracy.Accuracy;
import dev.dryrack.kind.Outcome;
import dev.dryrack.schema.Doc;
import java.util.List;
import java.util.stream.IntStream;

@Doc("Errors as shares: the larger of two values over the smaller, less one. 0.1 is 10%.")
record Errors(double median, double p90, int points) {

    static Errors of(List<Observation> observations, List<Outcome> outcomes) {
        double[] errors = IntStream.range(0, outcomes.size())
                .mapToDouble(i -> Accuracy.error(1, Math.exp(observations.get(i).slowness(outcomes.get(i)))))
                .toArray();
        return new Errors(Accuracy.percentile(errors, 50), Accuracy.percentile(errors, 90), errors.length);
    }
}
