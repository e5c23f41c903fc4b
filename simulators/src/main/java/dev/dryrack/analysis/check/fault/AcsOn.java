package dev.dryrack.analysis.check.fault;

import dev.dryrack.analysis.evidence.Sign;
import java.util.List;

/** PCIe access control sends peer traffic up to the root complex, where the IOMMU may translate it too. */
final class AcsOn implements Fault {
    @Override
    public Traits traits() {
        return new Traits("acs-iommu", 0.22, 0.3, "sudo lspci -vvv | grep 'ACSCtl.*SrcValid+'");
    }

    @Override
    public Clue clue(Symptoms symptoms) {
        return symptoms.hintedBy(Sign.IOMMU);
    }

    @Override
    public String name() {
        return "ACS is on";
    }

    @Override
    public String remedy() {
        return "As root, look for SrcValid+ on the ACSCtl lines of lspci -vvv. On bare metal, turn ACS and the"
                + " IOMMU off in the BIOS, or boot with iommu=pt. Virtual machines need ACS for their isolation:"
                + " turn on ATS in the network cards instead.";
    }

    @Override
    public List<Form> forms(Symptoms symptoms) {
        return symptoms.movesGpuData()
                ? List.of(
                        Form.setting("ACS on", "server.acs", true),
                        Form.setting("ACS and the IOMMU on", "server.iommu", true),
                        Form.setting(
                                        "ACS and the IOMMU on, and a root complex that passes little peer traffic",
                                        "server.iommu",
                                        true)
                                .and("server.host.acsEfficiency", 0.15))
                : List.of();
    }
}
