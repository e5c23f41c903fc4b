package dev.dryrack.analysis.check.fault;

import dev.dryrack.analysis.evidence.Sign;
import dev.dryrack.units.Bandwidth;
import java.math.BigDecimal;
import java.util.List;
import java.util.stream.IntStream;

/** The network's links trained at fewer lanes, or at an earlier generation's rate. */
final class SlowNetworkLink implements Fault {
    @Override
    public Traits traits() {
        return new Traits("slow-link", 0.05, 0.05, "ibstat | grep -E 'State|Rate'");
    }

    /** People time host memory between two nodes when they doubt the link. */
    @Override
    public double commonnessIn(Symptoms symptoms) {
        return symptoms.movesGpuData() ? 1 : 2.5;
    }

    @Override
    public Clue clue(Symptoms symptoms) {
        return symptoms.evidence()
                .number(Sign.CARD_RATE)
                .filter(megabits -> symptoms.crossesNetwork() && megabits < 900 * gigabits(symptoms))
                .map(megabits -> symptoms.shownBy(Sign.CARD_RATE))
                .orElse(Clue.NONE)
                .or(symptoms.hintedBy(Sign.FABRIC_ERRORS));
    }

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
        double gigabits = gigabits(symptoms);
        return IntStream.of(2, 4, 8, 16)
                .mapToObj(divisor -> BigDecimal.valueOf(gigabits / divisor)
                                .stripTrailingZeros()
                                .toPlainString() + " Gb/s")
                .map(rate -> Form.setting("links of " + rate, "network.link.bandwidth", rate))
                .toList();
    }

    private static double gigabits(Symptoms symptoms) {
        return 8
                * Bandwidth.parse(symptoms.value("/network/link/bandwidth").asString())
                        .gigabytesPerSecond();
    }
}
