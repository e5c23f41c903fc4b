package dev.dryrack.analysis.check.fault;

import dev.dryrack.analysis.evidence.Sign;
import java.util.List;

/** The nodes of an NVLink domain talk over the network, as they do when IMEX is not set up. */
final class NoRackNvLink implements Fault {
    @Override
    public Traits traits() {
        return new Traits("nvlink-missing", 0.3, 0.2, WITH_DEBUG_LINES);
    }

    @Override
    public Clue clue(Symptoms symptoms) {
        return symptoms.shownBy(Sign.NO_NVLINK_BETWEEN_NODES).or(symptoms.ruledOutBy(Sign.NVLINK_BETWEEN_NODES));
    }

    @Override
    public String name() {
        return "No NVLink between nodes";
    }

    @Override
    public String remedy() {
        return "See that nvidia-imex runs with all the job's nodes, that its channel is visible in the container, that"
                + " NCCL_MNNVL_ENABLE is not 0, and that the scheduler gave nodes of one rack.";
    }

    @Override
    public List<Form> forms(Symptoms symptoms) {
        return symptoms.movesGpuData()
                        && symptoms.value("/server/nvlink/domainNodes").asInt(1) > 1
                ? List.of(Form.setting("each node an NVLink domain of its own", "server.nvlink.domainNodes", 1))
                : List.of();
    }
}
