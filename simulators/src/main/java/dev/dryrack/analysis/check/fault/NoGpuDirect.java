package dev.dryrack.analysis.check.fault;

import dev.dryrack.analysis.evidence.Sign;
import dev.dryrack.units.Bandwidth;
import java.util.List;
import java.util.stream.IntStream;

/** The network cards cannot reach GPU memory, so everything stops in host memory at both ends. */
final class NoGpuDirect implements Fault {
    @Override
    public Traits traits() {
        return new Traits("no-gpudirect", 0.2, 0.3, WITH_DEBUG_LINES);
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
        if (!symptoms.movesGpuData()
                || !symptoms.crossesNetwork()
                || !symptoms.value("/server/host").isObject()) {
            return List.of();
        }
        String staged = "GPU data staged through host memory on its way to the network";
        double memory = Bandwidth.parse(
                        symptoms.value("/server/host/memoryBandwidth").asString())
                .gigabytesPerSecond();
        Form plain = Form.setting(staged, "server.gpuDirectRdma", false);
        // The buffers may all be on one socket or a few memory channels, as in a virtual machine.
        List<Form> crowded = IntStream.of(4, 16)
                .mapToObj(divisor -> Math.max(1, Math.round(memory / divisor)) + " GB/s")
                .map(rate -> Form.setting(staged + ", at " + rate + " a socket", "server.gpuDirectRdma", false)
                        .and("server.host.memoryBandwidth", rate))
                .toList();
        // It takes several cards to crowd them.
        return symptoms.workload().ranksPerNode() > 1 ? List.of(crowded.get(0), plain, crowded.get(1)) : List.of(plain);
    }
}
