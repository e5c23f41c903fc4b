package dev.dryrack.analysis.check.fault;

import dev.dryrack.units.Bandwidth;
import java.util.List;

/** The device's memory gives less than its data sheet says. */
final class SlowMemory implements Fault {
    @Override
    public Traits traits() {
        return new Traits("slow-memory", 0.3, 0, "nvidia-smi -q -d CLOCK,ECC,TEMPERATURE");
    }

    @Override
    public String name() {
        return "Slower memory";
    }

    @Override
    public String remedy() {
        return "Watch the memory's clock and temperature while the test runs. On GDDR, ECC costs bandwidth."
                + " Boards of one name come with different memory: if this one does, override memory.bandwidth.";
    }

    @Override
    public List<Form> forms(Symptoms symptoms) {
        if (!symptoms.isKernel()) {
            return List.of();
        }
        String rate =
                Math.round(Bandwidth.parse(symptoms.value("/memory/bandwidth").asString())
                                        .gigabytesPerSecond()
                                / symptoms.slowdown())
                        + " GB/s";
        return List.of(Form.setting("memory of " + rate, "memory.bandwidth", rate));
    }
}
