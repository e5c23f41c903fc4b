package dev.dryrack.analysis.accuracy;

import static java.util.stream.Collectors.joining;

import dev.dryrack.schema.Json;
import dev.dryrack.schema.Names;
import dev.dryrack.schema.Resources;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A model's error in one regime, from which a check's band is made. The shipped ones are the generated resource
 * {@code accuracy/errors.json}, so that a check need not simulate the references again.
 *
 * @param heldOut whether it is from systems that the model was not fitted to, and from those alone
 */
public record MeasuredError(double p90, int points, int systems, boolean heldOut) {
    /** With fewer, a percentile is the quirk of one system. */
    private static final int MIN_SYSTEMS = 3;

    private static final Map<String, MeasuredError> SHIPPED = Json.MAPPER.readValue(
            Resources.text("/accuracy/errors.json"),
            Json.MAPPER.getTypeFactory().constructMapType(Map.class, String.class, MeasuredError.class));

    /** On the held-out systems where there are enough, and otherwise on all. */
    public static Optional<MeasuredError> of(Accuracy accuracy, Regime regime) {
        Accuracy all = accuracy.in(regime);
        Accuracy heldOut = all.heldOut();
        Accuracy used = heldOut.systems() >= MIN_SYSTEMS ? heldOut : all;
        return used.points() == 0
                ? Optional.empty()
                : Optional.of(new MeasuredError(
                        Math.rint(1000 * used.p90()) / 1000,
                        used.points(),
                        used.systems(),
                        heldOut.systems() >= MIN_SYSTEMS));
    }

    static Optional<MeasuredError> shipped(Regime regime) {
        return Optional.ofNullable(SHIPPED.get(Names.of(regime)));
    }

    /** The text of {@code accuracy/errors.json}. */
    public static String table(Accuracy accuracy) {
        return Stream.of(Regime.values())
                .flatMap(regime ->
                        of(accuracy, regime)
                                .map(error -> "  \"" + Names.of(regime) + "\": " + Json.tree(error))
                                .stream())
                .collect(joining(",\n", "{\n", "\n}\n"));
    }
}
