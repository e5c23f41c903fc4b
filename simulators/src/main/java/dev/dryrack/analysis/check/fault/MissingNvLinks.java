package dev.dryrack.analysis.check.fault;

import dev.dryrack.schema.Json;
import java.util.List;
import java.util.stream.IntStream;

/** Some links to the NVSwitches are down: those of the suspects, or else of every GPU. */
final class MissingNvLinks implements Fault {
    @Override
    public Traits traits() {
        return new Traits("nvlink-missing", 0.008, 0.05, "nvidia-smi nvlink -s");
    }

    @Override
    public String name() {
        return "NVLinks missing";
    }

    @Override
    public String remedy() {
        return "See that nvidia-smi nvlink -s shows every link of every GPU at its full rate, since one GPU"
                + " slows a whole collective. Check that the fabric manager runs, and look for Xid errors in dmesg.";
    }

    @Override
    public List<Form> forms(Symptoms symptoms) {
        int links = symptoms.value("/server/nvlink/switchLinks").asInt(0);
        // Latency and the GPU's own limits hide part of a loss, so fewer links than the slowdown suggests are tried
        // too.
        int likely = (int) Math.round(links / symptoms.slowdown());
        return IntStream.of(likely, likely - 1, likely - 2, likely + 1, 0)
                .filter(left -> symptoms.movesGpuData() && left >= 0 && left < links)
                .distinct()
                .mapToObj(left -> form(left + " of " + links + " NVLinks", left, symptoms.suspects()))
                .toList();
    }

    private static Form form(String links, int left, List<String> suspects) {
        if (suspects.isEmpty()) {
            return Form.setting(links + " on each GPU", "server.nvlink.switchLinks", left);
        }
        Form form = new Form(links + " on " + String.join(" and ", suspects), Json.object());
        for (String gpu : suspects) {
            form = form.and("server.devices." + gpu + ".nvlinks", left);
        }
        return form;
    }
}
