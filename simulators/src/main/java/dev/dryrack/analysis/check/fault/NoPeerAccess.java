package dev.dryrack.analysis.check.fault;

import java.util.List;

/** GPUs cannot write to each other's memory. */
final class NoPeerAccess implements Fault {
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
