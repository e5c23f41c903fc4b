package dev.dryrack.analysis.check.fault;

import dev.dryrack.analysis.evidence.Sign;
import dev.dryrack.schema.Json;
import java.util.List;

/** NCCL does not reduce in the NVSwitches, though they could. */
final class NvlsOff implements Fault {
    @Override
    public Traits traits() {
        return new Traits("nvls-off", 0.08, 0.15, WITH_DEBUG_LINES);
    }

    /** It is lost on one node as on many, and is noticed there first. */
    @Override
    public double commonnessIn(Symptoms symptoms) {
        return symptoms.workload().nodes() == 1 ? 1.5 : 0.5;
    }

    @Override
    public Clue clue(Symptoms symptoms) {
        return symptoms.shownBy(Sign.NO_NVLS).or(symptoms.ruledOutBy(Sign.NVLS));
    }

    @Override
    public String name() {
        return "NVLink SHARP is off";
    }

    @Override
    public String remedy() {
        return "Run with NCCL_DEBUG=INFO and look for NVLS channels. See that NCCL is recent, that"
                + " NCCL_NVLS_ENABLE is not 0 and NCCL_ALGO is not set, and that the fabric manager runs.";
    }

    @Override
    public List<Form> forms(Symptoms symptoms) {
        return symptoms.movesGpuData() && symptoms.value("/nccl/nvls").isObject()
                ? List.of(Form.setting(
                        "no reducing in the NVSwitches",
                        "nccl.nvls",
                        Json.object().nullNode()))
                : List.of();
    }
}
