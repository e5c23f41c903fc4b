package dev.dryrack.analysis.check.fault;

import dev.dryrack.units.Bandwidth;
import java.math.BigDecimal;
import java.util.List;
import java.util.stream.IntStream;

/** The network's links trained at fewer lanes, or at an earlier generation's rate. */
final class SlowNetworkLink implements Fault {
    @Override
    public String name() {
        return "A slow network link";
    }

    @Override
    public String remedy() {
        return "Compare each port's rate and width in ibstat, iblinkinfo or ethtool with what it should be, and"
                + " look at its error counters. Reseat or replace the cable of one that falls short.";
    }

    @Override
    public List<Form> forms(Symptoms symptoms) {
        if (!symptoms.crossesNetwork()) {
            return List.of();
        }
        double gigabits = 8
                * Bandwidth.parse(symptoms.value("/network/link/bandwidth").asString())
                        .gigabytesPerSecond();
        return IntStream.of(2, 4, 8, 16)
                .mapToObj(divisor -> BigDecimal.valueOf(gigabits / divisor)
                                .stripTrailingZeros()
                                .toPlainString() + " Gb/s")
                .map(rate -> Form.setting("links of " + rate, "network.link.bandwidth", rate))
                .toList();
    }
}
