package dev.dryrack.analysis.check.fault;

import dev.dryrack.analysis.evidence.Sign;
import java.util.List;

/** GPUs cannot write to each other's memory. */
final class NoPeerAccess implements Fault {
    @Override
    public Traits traits() {
        return new Traits("no-peer-access", 0.07, 0.35, WITH_DEBUG_LINES);
    }

    /** People time copies when they doubt peer access, and try one node before they try several. */
    @Override
    public double commonnessIn(Symptoms symptoms) {
        if (!symptoms.workload().ends().isEmpty()) {
            return 4;
        }
        return symptoms.workload().nodes() == 1 ? 2 : 0.3;
    }

    @Override
    public Clue clue(Symptoms symptoms) {
        // On PCIe alone, NCCL goes through host memory by choice.
        boolean hasNvLink = symptoms.value("/server/nvlink/switchLinks").asInt(0) > 0;
        return symptoms.shownBy(Sign.NO_PEER_ACCESS)
                .or(hasNvLink ? symptoms.shownBy(Sign.SHARED_MEMORY) : Clue.NONE)
                .or(symptoms.ruledOutBy(Sign.PEER_ACCESS));
    }

    @Override
    public String name() {
        return "No peer access";
    }

    @Override
    public String remedy() {
        return "Look at nvidia-smi topo -p2p w, and see that NCCL_P2P_DISABLE is not set. GeForce cards have no"
                + " peer access, and virtual machines often hide it.";
    }

    @Override
    public List<Form> forms(Symptoms symptoms) {
        return symptoms.movesGpuData()
                ? List.of(Form.setting("copies between GPUs staged through host memory", "server.peerAccess", false))
                : List.of();
    }
}
