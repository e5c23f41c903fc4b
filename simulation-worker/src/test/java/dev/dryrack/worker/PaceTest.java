package dev.dryrack.worker;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PaceTest {
    private final Pace fortyASecond = Pace.of(80, Duration.ofSeconds(2));

    /** Up to 16 threads a task takes 250 ms, 64 commit 64 times a second with 1 s each, and none takes over 4 s. */
    @ParameterizedTest
    @CsvSource({"1, 10, 1", "16, 10, 1", "64, 40, 4", "256, 160, 16", "1024, 160, 16"})
    void tasksGrowWithTheThreads(int threads, int points, int budgetSeconds) {
        assertThat(fortyASecond.taskSize(1_000_000, threads)).isEqualTo(points);
        assertThat(Pace.budget(threads)).hasSeconds(budgetSeconds);
    }

    @ParameterizedTest
    @CsvSource({"6400, 40", "1280, 20", "1281, 21", "64, 10"})
    void theLastPointsAreSharedOutButNotIntoCrumbs(int pointsLeft, int points) {
        assertThat(fortyASecond.taskSize(pointsLeft, 64)).isEqualTo(points);
    }

    @Test
    void aTaskHasFromOneToFiveHundredPoints() {
        assertThat(Pace.UNKNOWN.taskSize(1_000_000, 64)).isOne();
        assertThat(Pace.of(1, Duration.ofMinutes(1)).taskSize(1_000_000, 64)).isOne();
        assertThat(Pace.of(1, Duration.ZERO).taskSize(1_000_000, 64)).isEqualTo(500);
    }
}
