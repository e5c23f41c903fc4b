package dev.dryrack.cluster.hardware;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.dryrack.units.Time;
import org.junit.jupiter.api.Test;

class NoiseTest {
    private static final double EULER_GAMMA = 0.5772;

    private static Noise noise(int seed) {
        return new Noise(new Time(1000), new Time(5), seed);
    }

    @Test
    void rareInterruptionsEachCostTheirMeanLength() {
        // 10 ranks for 10 us expect 0.1 interruptions. The mean of the longest is x - x^2 / 4 + ... lengths.
        assertThat(noise(1).delay(10, 1, 10)).isCloseTo(5 * 0.0975, withinPercentage(5));
    }

    @Test
    void frequentOnesCostTheLongestInEachWindow() {
        // 1,024 ranks make 10 windows of 100 us, each with 102.4 interruptions. The longest is Gumbel distributed.
        assertThat(noise(1).delay(1024, 50, 1000))
                .isCloseTo(10 * 5 * (Math.log(102.4) + EULER_GAMMA), withinPercentage(1));
    }

    @Test
    void theSeedDecidesTheDraws() {
        assertThat(noise(7).delay(64, 6, 20))
                .isEqualTo(noise(7).delay(64, 6, 20))
                .isNotEqualTo(noise(8).delay(64, 6, 20));
    }
}
