package dev.dryrack.cluster.training;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.dryrack.cluster.hardware.Gpu;
import dev.dryrack.cluster.hardware.TensorCores;
import dev.dryrack.units.Time;
import org.junit.jupiter.api.Test;

class KernelModelTest {
    /** Four multiprocessors of a million operations a microsecond each, and memory of a million bytes. */
    private static KernelModel gpu(double sustained) {
        Gpu gpu = Steps.cluster("hgx-h100", "{'server': {'gpu': {'memoryBandwidth': '1000 GB/s', 'start': '2 us'}}}")
                .requireServer()
                .gpu();
        return new KernelModel(
                gpu, new TensorCores(4000, 8000.0, 4, 1, new Time(0), sustained, null, 0.5, new Time(10)));
    }

    @Test
    void fullWavesRunAtThePeakOrAtThePowerLimit() {
        double atPeak = 2.0 * 1024 * 1024 * 1024 / 4e6;
        assertThat(gpu(1).product(1, 1024, 1024, 1024, false, 2)).isCloseTo(2 + atPeak, within(1e-9));
        assertThat(gpu(1).product(1, 1024, 1024, 1024, true, 2)).isCloseTo(2 + atPeak / 2, within(1e-9));
        assertThat(gpu(0.5).product(1, 1024, 1024, 1024, false, 2)).isCloseTo(2 + 2 * atPeak, within(1e-9));
    }

    @Test
    void oneRowMoreCostsAWaveOfTiles() {
        // Four tiles of 256 x 128 fill a wave. With a row more, 18 of 128 x 64 take five, each 1/4 as long over 0.8.
        double wave = gpu(1).product(1, 1024, 128, 64, false, 2) - 2;
        assertThat(gpu(1).product(1, 1025, 128, 64, false, 2) - 2)
                .isCloseTo(wave * 5 / 4 / 0.8, withinPercentage(1e-9));
    }

    @Test
    void aThinProductTakesTheTimeToReadItsWeights() {
        Gpu h100 = Steps.cluster("hgx-h100", "{'server': {'gpu': {'memoryBandwidth': '1000 GB/s'}}}")
                .requireServer()
                .gpu();
        assertThat(new KernelModel(h100, h100.tensorCores()).product(1, 1, 16384, 16384, false, 2))
                .isCloseTo(2.0 * 16384 * 16384 / 1e6, withinPercentage(1));
    }

    @Test
    void longCausalAttentionDoesHalfTheSquare() {
        assertThat(gpu(1).attention(8, 131072, 131072, 128))
                .isCloseTo(2.0 * 8 * 131072 * 131072 * 128 / (4e6 * 0.5), withinPercentage(0.5));
    }
}
