package dev.dryrack.db.job;

import dev.dryrack.db.machine.MachineStore;
import dev.dryrack.job.JobPlan;
import dev.dryrack.registry.Kinds;
import org.springframework.stereotype.Component;

/** Turns stored jobs back into plans, on the machine versions that they were accepted with. */
@Component
public class JobPlans {
    private final Kinds kinds;
    private final MachineStore machines;

    JobPlans(Kinds kinds, MachineStore machines) {
        this.kinds = kinds;
        this.machines = machines;
    }

    public JobPlan of(StoredJob job) {
        return JobPlan.of(job.request(), kinds, machines.pinned(job.machines()), Math.max(1, job.total()));
    }
}
