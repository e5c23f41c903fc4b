package dev.dryrack.analysis.check.fault;

import java.util.List;

/** The test had only a part of the device. */
final class FewerComputeUnits implements Fault {
    @Override
    public Traits traits() {
        return new Traits("fewer-compute-units", 0.15, 0, "clinfo | grep 'compute units'");
    }

    @Override
    public String name() {
        return "Fewer compute units";
    }

    @Override
    public String remedy() {
        return "Compare the compute units that clpeak or clinfo prints with the machine's. Look for a partition"
                + " such as MIG, or for another process on the device.";
    }

    @Override
    public List<Form> forms(Symptoms symptoms) {
        if (!symptoms.isKernel()) {
            return List.of();
        }
        int units = symptoms.value("/computeUnits").asInt();
        int left = (int) Math.round(units / symptoms.slowdown());
        return List.of(Form.setting(left + " of " + units + " compute units", "computeUnits", left));
    }
}
