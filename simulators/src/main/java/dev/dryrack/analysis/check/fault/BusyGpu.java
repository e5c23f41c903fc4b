package dev.dryrack.analysis.check.fault;

/** Another process takes turns with the test, so that every operation waits for whole time slices. */
final class BusyGpu implements Fault {
    @Override
    public Traits traits() {
        return new Traits("busy-gpu", 0.02, 0, "nvidia-smi --query-compute-apps=pid,name --format=csv");
    }

    @Override
    public String name() {
        return "Another process on a GPU";
    }

    @Override
    public String remedy() {
        return "End whatever else runs on the GPUs, and see that no two ranks were given the same one.";
    }

    @Override
    public double likelihoodBesides(Symptoms symptoms) {
        return symptoms.usesNccl() ? symptoms.likelihoodIfUsually(10) * (symptoms.erratic() ? 10 : 1) : 0;
    }
}
