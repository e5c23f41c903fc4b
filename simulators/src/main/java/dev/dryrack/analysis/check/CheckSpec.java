package dev.dryrack.analysis.check;

import dev.dryrack.schema.Doc;
import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.schema.Range;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Doc("Measurements to hold against the machine.")
public record CheckSpec(
        @Doc("The ids of finished jobs, usually imported or measured ones.")
        List<String> jobs,

        @Doc("The hosts that must each be in some log, as a Slurm host list: gpu[001-064].") @Nullable
        String hosts,

        @Doc("How much slower than the model a run may be, as a fraction such as 0.05. It replaces the model's band.")
        @Range(min = 0.001, max = 10)
        @Nullable
        Double tolerance) {
    private static final int MAX_JOBS = 25_000;

    public CheckSpec {
        if (jobs.isEmpty() || jobs.size() > MAX_JOBS) {
            throw new InvalidInputException("/jobs", "expected the ids of 1 to " + MAX_JOBS + " jobs");
        }
        expand(hosts);
    }

    List<String> expectedHosts() {
        return expand(hosts);
    }

    private static List<String> expand(@Nullable String hosts) {
        try {
            return hosts == null ? List.of() : HostList.expand(hosts);
        } catch (InvalidInputException e) {
            throw e.under("/hosts");
        }
    }
}
