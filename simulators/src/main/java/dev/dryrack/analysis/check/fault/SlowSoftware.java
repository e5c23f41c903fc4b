package dev.dryrack.analysis.check.fault;

import dev.dryrack.analysis.evidence.Sign;

/** The hardware is sound, and a library's version or one of its settings holds it back. */
final class SlowSoftware implements Fault {
    @Override
    public Traits traits() {
        return new Traits("software", 0.18, 0, "env | grep -E '^(NCCL|RCCL|UCX|FI|OMPI)_'; cat /etc/nccl.conf");
    }

    @Override
    public Clue clue(Symptoms symptoms) {
        return symptoms.hintedBy(Sign.TUNING);
    }

    @Override
    public String name() {
        return "A library or its settings";
    }

    @Override
    public String remedy() {
        return "Unset every NCCL_, UCX_ and FI_ variable that the site does not need, look in /etc/nccl.conf, and try"
                + " another release of the library. If perftest reaches the link's rate, the hardware is not at fault.";
    }

    /** MPI has more layers between it and the card than NCCL has, and a copy has none. */
    @Override
    public double likelihoodBesides(Symptoms symptoms) {
        return switch (symptoms.workload().activity()) {
            case NCCL_COLLECTIVE -> symptoms.likelihoodIfUsually(2.2);
            case MESSAGES, MPI_COLLECTIVE -> symptoms.likelihoodIfUsually(3);
            default -> 0;
        };
    }
}
