package dev.dryrack.worker.device.host;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RepeatsTest {
    /** A kernel of 1 ms, which the host waits 1.2 ms for, on a device whose tick is so many nanoseconds. */
    private static List<Double> timed(double tick, boolean oneClock) {
        long[] now = {0};
        return Repeats.of(() -> {
            long from = now[0];
            now[0] += 1_200_000;
            long start = oneClock ? from + 100_000 : 0;
            return new Repeats.TimedRun((long) (start / tick), (long) ((start + 1_000_000) / tick), from, now[0]);
        });
    }

    @ParameterizedTest
    @CsvSource({"1, true", "41.667, true", "0.1, true", "1, false"})
    void timesAreMicrosecondsWhateverTheDeviceCounts(double tick, boolean oneClock) {
        assertThat(timed(tick, oneClock))
                .hasSize(21)
                .allSatisfy(time -> assertThat(time).isCloseTo(1000, withinPercentage(0.1)));
    }

    @Test
    void eventsThatTellNothingAreRefused() {
        assertThatThrownBy(() -> timed(Double.POSITIVE_INFINITY, true)).hasMessageContaining("cannot be right");
        assertThatThrownBy(() -> timed(0.1, false)).hasMessageContaining("cannot be right");
    }
}
