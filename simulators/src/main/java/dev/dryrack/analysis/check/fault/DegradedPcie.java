package dev.dryrack.analysis.check.fault;

import dev.dryrack.schema.Json;
import java.util.ArrayList;
import java.util.List;

/** PCIe links trained at fewer lanes or an earlier generation: those of the suspects, or else all. */
final class DegradedPcie implements Fault {
    @Override
    public Traits traits() {
        return new Traits("pcie-narrow", 0.06, 0.05, "sudo lspci -vv | grep 'LnkSta.*downgraded'");
    }

    @Override
    public String name() {
        return "A narrow or slow PCIe link";
    }

    @Override
    public String remedy() {
        return "Compare LnkSta with LnkCap in lspci -vv while the test runs, since an idle GPU lowers its link's"
                + " speed. Half the lanes and one generation less look alike here. Reseat the card, and check its"
                + " riser and the slot's bifurcation.";
    }

    /** A network card's own link, which a machine with no GPUs does not describe. */
    @Override
    public double likelihoodBesides(Symptoms symptoms) {
        return symptoms.crossesNetwork() && !symptoms.movesGpuData() ? 2 * symptoms.likelihoodIfUsually(2) : 0;
    }

    @Override
    public List<Form> forms(Symptoms symptoms) {
        if (!symptoms.movesGpuData()) {
            return List.of();
        }
        List<Form> forms = new ArrayList<>();
        for (int lanes = symptoms.value("/server/pcie/lanes").asInt() / 2; lanes >= 1; lanes /= 2) {
            String link = "PCIe x" + lanes + ", or the same rate from an earlier generation, ";
            if (symptoms.suspects().isEmpty()) {
                forms.add(Form.setting(link + "on every link", "server.pcie.lanes", lanes));
            } else {
                Form form = new Form(link + "on " + String.join(" and ", symptoms.suspects()), Json.object());
                for (String gpu : symptoms.suspects()) {
                    form = form.and("server.devices." + gpu + ".lanes", lanes);
                }
                forms.add(form);
            }
        }
        return forms;
    }
}
