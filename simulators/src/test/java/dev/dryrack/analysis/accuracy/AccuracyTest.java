package dev.dryrack.analysis.accuracy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.dryrack.registry.Kinds;
import dev.dryrack.schema.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AccuracyTest {
    private static final Kinds KINDS = Kinds.standard();
    private static final Accuracy ACCURACY = Accuracy.on(Reference.all(), KINDS::require, KINDS.catalogue());
    private static final TrainingAccuracy TRAINING = TrainingAccuracy.on(KINDS.catalogue());

    @ParameterizedTest
    @CsvSource({
        "MPI_PAIR_SMALL, 0.6, 1.3",
        "MPI_PAIR_LARGE, 0.05, 0.4",
        "MPI_ONE_RANK_SMALL, 0.15, 0.6",
        "MPI_ONE_RANK_LARGE, 0.4, 1.4",
        "MPI_MANY_RANKS_SMALL, 0.3, 1.5",
        "MPI_MANY_RANKS_LARGE, 0.5, 1.7",
        "NCCL_NODE_SMALL, 0.08, 0.3",
        "NCCL_NODE_MEDIUM, 0.1, 0.4",
        "NCCL_NODE_LARGE, 0.06, 0.15",
        "NCCL_NODE_HUGE, 0.02, 0.08",
        "NCCL_NETWORK_SMALL, 0.2, 0.6",
        "NCCL_NETWORK_MEDIUM, 0.2, 0.8",
        "NCCL_NETWORK_LARGE, 0.08, 0.25",
        "NCCL_NETWORK_HUGE, 0.04, 0.15",
        "DIRECT_COPY, 0.02, 0.05",
        "STAGED_COPY, 0.02, 0.05",
        "ARITHMETIC, 0.02, 0.06",
        "MEMORY_BANDWIDTH, 0.03, 0.2"
    })
    void noModelIsWorseThanItsBound(Regime regime, double median, double p90) {
        Accuracy errors = ACCURACY.in(regime);
        assertThat(errors.points()).isGreaterThanOrEqualTo(10);
        assertThat(errors.median()).isLessThanOrEqualTo(median);
        assertThat(errors.p90()).isLessThanOrEqualTo(p90);
    }

    @Test
    void everySystemOfTheFitIsAlsoPredictedWithoutIt() {
        for (Reference system : CatalogueFit.recorded().fittedAmong(Reference.all())) {
            assertThat(ACCURACY.where(deviation -> deviation.reference().equals(system))
                            .deviations())
                    .as("run ./dryrack fit, for " + system.name())
                    .allMatch(deviation -> deviation.heldOutError().isPresent());
        }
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
    void theBandsAreFromTheErrorAsItIsNow() {
        assertThat(Path.of("src/main/resources/accuracy/errors.json"))
                .as("run ./dryrack accuracy --errors > simulators/src/main/resources/accuracy/errors.json")
                .hasContent(MeasuredError.table(ACCURACY));
    }

    @Test
    void thePageIsCurrent() {
        assertThat(Path.of("../docs/accuracy.md"))
                .as("run ./dryrack accuracy > docs/accuracy.md")
                .hasContent(AccuracyPage.of(ACCURACY, TRAINING, KINDS.catalogue()));
    }

    @Test
    void publishedTrainingStepsAreWithinTheirBounds() throws IOException {
        TrainingAccuracy dense = TRAINING.where(step -> !step.hasExperts());
        TrainingAccuracy experts = TRAINING.where(TrainingAccuracy.Step::hasExperts);

        assertThat(dense.percentile(50)).isLessThan(0.06);
        assertThat(dense.percentile(90)).isLessThan(0.25);
        assertThat(experts.percentile(50)).isLessThan(0.1);
        assertThat(experts.percentile(90)).isLessThan(0.45);
        assertThat(TRAINING.errorTable())
                .as("run ./dryrack accuracy --training-errors")
                .isEqualTo(Files.readString(Path.of("src/main/resources/accuracy/training-errors.json")));
        assertThat(TRAINING.rightlyOrdered()).isGreaterThan(0.88);
    }
}
