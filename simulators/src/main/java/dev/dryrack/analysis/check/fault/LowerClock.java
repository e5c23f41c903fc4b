package dev.dryrack.analysis.check.fault;

import dev.dryrack.units.Frequency;
import java.util.List;

/** The device throttles, or its clock is set low. */
final class LowerClock implements Fault {
    @Override
    public Traits traits() {
        return new Traits("low-clock", 0.3, 0, "nvidia-smi -q -d CLOCK,PERFORMANCE");
    }

    @Override
    public String name() {
        return "A lower clock";
    }

    @Override
    public String remedy() {
        return "Watch the clock while the test runs, with nvidia-smi -q -d CLOCK,PERFORMANCE or rocm-smi"
                + " --showclocks. Look for a power cap, a hot device, or a locked clock.";
    }

    @Override
    public List<Form> forms(Symptoms symptoms) {
        if (!symptoms.isKernel()) {
            return List.of();
        }
        String clock =
                Math.round(Frequency.parse(symptoms.value("/clock").asString()).megahertz() / symptoms.slowdown())
                        + " MHz";
        return List.of(Form.setting("a clock of " + clock, "clock", clock));
    }
}
