package dev.dryrack.analysis.check.fault;

import dev.dryrack.analysis.logs.Sign;
import java.util.List;

/** The network cards cannot reach GPU memory, so everything stops in host memory at both ends. */
final class NoGpuDirect implements Fault {
    @Override
    public Traits traits() {
        return new Traits("no-gpudirect", 0.17, 0.45, WITH_DEBUG_LINES);
    }

    @Override
    public Clue clue(Symptoms symptoms) {
        // Sockets never have it, so then it is no fault of its own.
        return symptoms.ruledOutBy(Sign.TCP)
                .or(symptoms.shownBy(Sign.STAGED_NETWORK))
                .or(symptoms.ruledOutBy(Sign.GPUDIRECT))
                .or(
                        symptoms.evidence().shows(Sign.CARD_WITH_GPUDIRECT)
                                ? Clue.NONE
                                : symptoms.shownBy(Sign.CARD_WITHOUT_GPUDIRECT));
    }

    @Override
    public String name() {
        return "No GPUDirect RDMA";
    }

    @Override
    public String remedy() {
        return "Run with NCCL_DEBUG=INFO and look for GDRDMA on the lines of the network's channels. Load"
                + " nvidia-peermem or use DMA-BUF, and see that NCCL_NET_GDR_LEVEL allows the distance from each GPU"
                + " to its card.";
    }

    @Override
    public List<Form> forms(Symptoms symptoms) {
        return symptoms.movesGpuData() && symptoms.crossesNetwork()
                ? List.of(Form.setting(
                        "GPU data staged through host memory on its way to the network", "server.gpuDirectRdma", false))
                : List.of();
    }
}
