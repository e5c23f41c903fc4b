package dev.dryrack.analysis.check.fault;

import dev.dryrack.analysis.evidence.Sign;
import dev.dryrack.kind.Workload;
import java.util.List;
import java.util.stream.IntStream;

/** A rank uses a network card, or cores and memory, on another socket than its GPU's or its own. */
final class BadAffinity implements Fault {
    @Override
    public Traits traits() {
        return new Traits("affinity", 0.06, 0.4, "nvidia-smi topo -m");
    }

    @Override
    public Clue clue(Symptoms symptoms) {
        return symptoms.hintedBy(Sign.CARD_TOO_FAR, Sign.NUMA_BALANCING);
    }

    @Override
    public String name() {
        return "The wrong card or socket";
    }

    @Override
    public String remedy() {
        return "Give each rank the card and the cores that nvidia-smi topo -m shows nearest to its GPU. In a virtual"
                + " machine or a container, give NCCL the real topology in NCCL_TOPO_FILE.";
    }

    @Override
    public List<Form> forms(Symptoms symptoms) {
        if (!symptoms.movesGpuData() || !symptoms.crossesNetwork()) {
            return List.of();
        }
        List<String> far = IntStream.range(0, symptoms.value("/server/ports").size())
                .mapToObj(port -> "farSocket/farRoot" + port)
                .toList();
        return List.of(Form.setting("every card on another socket than its GPU", "server.ports", far));
    }

    /** Threads and buffers on the wrong socket. A job on part of a node is also easily given the wrong card. */
    @Override
    public double likelihoodBesides(Symptoms symptoms) {
        if (symptoms.isKernel() || symptoms.workload().medium() == Workload.Medium.NVLINK) {
            return 0;
        }
        if (symptoms.movesGpuData() && symptoms.crossesNetwork()) {
            boolean partOfNode = symptoms.workload().ranksPerNode()
                    < symptoms.value("/server/gpus").size();
            return partOfNode ? 6 * symptoms.likelihoodIfUsually(3) : 0;
        }
        // NCCL on PCIe passes all its data through host memory.
        return (symptoms.usesNccl() ? 3 : 1) * symptoms.likelihoodIfUsually(1.5);
    }
}
