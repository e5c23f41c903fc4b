package dev.dryrack.job;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class SamplingTest {
    @Property(seed = "3", tries = 100)
    void aSampleIsAWholeGridWithinItsBudgetThatKeepsTheCorners(
            @ForAll @IntRange(min = 1, max = 500) int rows,
            @ForAll @IntRange(min = 1, max = 500) int columns,
            @ForAll @IntRange(min = 16, max = 2000) int budget) {
        int[] sample = Sampling.grid(List.of(rows, columns), budget);

        assertThat(sample)
                .isSorted()
                .doesNotHaveDuplicates()
                .contains(0, rows * columns - 1)
                .hasSizeLessThanOrEqualTo(budget);
        assertThat(Arrays.stream(sample).map(i -> i / columns).distinct().count()
                        * Arrays.stream(sample).map(i -> i % columns).distinct().count())
                .isEqualTo(sample.length);
    }

    @Test
    void aJobWithinTheBudgetIsWhole() {
        assertThat(Sampling.grid(List.of(2, 50), 100)).hasSize(100);
        assertThat(Sampling.grid(List.of(), 100)).containsExactly(0);
    }
}
