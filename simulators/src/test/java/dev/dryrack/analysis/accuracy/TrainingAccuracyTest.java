package dev.dryrack.analysis.accuracy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dryrack.registry.Kinds;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class TrainingAccuracyTest {
    @Test
    void publishedStepsAreWithinTheirBounds() throws IOException {
        TrainingAccuracy all = TrainingAccuracy.on(Kinds.standard().catalogue());
        TrainingAccuracy dense = all.where(step -> !step.hasExperts());
        TrainingAccuracy experts = all.where(TrainingAccuracy.Step::hasExperts);

        assertThat(dense.percentile(50)).isLessThan(0.06);
        assertThat(dense.percentile(90)).isLessThan(0.25);
        assertThat(experts.percentile(50)).isLessThan(0.1);
        assertThat(experts.percentile(90)).isLessThan(0.45);
        assertThat(all.errorTable())
                .as("run ./dryrack accuracy --training-errors")
                .isEqualTo(Files.readString(Path.of("src/main/resources/accuracy/training-errors.json")));
        assertThat(all.rightlyOrdered()).isGreaterThan(0.88);
    }
}
