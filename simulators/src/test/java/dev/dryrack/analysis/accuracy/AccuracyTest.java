package dev.dryrack.analysis.accuracy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.dryrack.registry.Kinds;
import dev.dryrack.schema.Json;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class AccuracyTest {
    private static final Kinds KINDS = Kinds.standard();
    private static final Accuracy ACCURACY = Accuracy.on(Reference.all(), KINDS::require, KINDS.catalogue());

    @ParameterizedTest
    @EnumSource(value = Regime.class, mode = EnumSource.Mode.EXCLUDE, names = "UNCHECKED")
    void noModelIsWorseThanItsBound(Regime regime) {
        Accuracy errors = ACCURACY.in(regime);
        assertThat(errors.points()).isGreaterThanOrEqualTo(10);
        assertThat(errors.median()).isLessThanOrEqualTo(regime.medianBound());
        assertThat(errors.p90()).isLessThanOrEqualTo(regime.p90Bound());
    }

    @Test
    void everyReferenceCountsTowardsABound() {
        assertThat(ACCURACY.in(Regime.UNCHECKED).points()).isZero();
    }

    @Test
    void everySourceAllowsItsFiguresToBeRestated() {
        assertThat(Reference.all())
                .allMatch(reference -> reference.licence().matches("MIT(-0)?|BSD.*|Apache-2\\.0|CC0-1\\.0")
                        || (reference.source().contains("#")
                                && reference.runs().stream()
                                                .mapToInt(run -> run.values().size())
                                                .sum()
                                        == 1));
    }

    @Test
    void halfAndDoubleAreTheSameError() {
        // A ping-pong of 12,500 bytes takes 2 us on ideal-cluster, and one of 37,500 takes 4.
        var run = new Reference.Run(
                Json.object().put("operation", "pingpong").put("nodes", 2),
                "time",
                "bytes",
                List.of(
                        Json.array().add(12_500).add(1),
                        Json.array().add(37_500).add(8)));
        var reference =
                new Reference("made up", "", "", false, "mpi-collective", "ideal-cluster", Json.object(), List.of(run));
        assertThat(Accuracy.on(List.of(reference), KINDS::require, KINDS.catalogue())
                        .deviations())
                .hasSize(2)
                .allSatisfy(deviation -> assertThat(deviation.error()).isCloseTo(1, within(1e-9)));
    }

    @Test
    void thePageIsCurrent() {
        assertThat(Path.of("../docs/accuracy.md"))
                .as("run ./dryrack accuracy > docs/accuracy.md")
                .hasContent(AccuracyPage.of(ACCURACY, KINDS.catalogue()));
    }
}
