package dev.dryrack.analysis.study;

import dev.dryrack.analysis.report.Chart;
import dev.dryrack.analysis.study.Lab.Setup;
import dev.dryrack.cluster.application.Application;
import dev.dryrack.cluster.mpi.MpiCollective;
import java.util.DoubleSummaryStatistics;
import java.util.List;

/** After Neuwirth et al.: accelerators on the network by themselves, against the same behind hosts. */
final class BoosterStudy {
    private static final String BOOSTER = "extoll-booster";
    private static final String HOSTED = "phi-host-cluster";
    private static final String BANDWIDTH = "bandwidth";
    private static final String COMMUNICATION = "communicationTime";
    private static final List<Integer> NODES = Lab.range(2, 64, 2);

    private final Setup mpi;
    private final Setup dynamics;

    BoosterStudy(Lab lab) {
        mpi = lab.setup(new MpiCollective(), BOOSTER).with("memory", "device").with("nodes", 2);
        dynamics = lab.setup(new Application(), BOOSTER).with("application", "molecular-dynamics");
    }

    List<Claim> claims() {
        return List.of(latency(), bandwidth(), collectives(), molecularDynamics());
    }

    private Claim latency() {
        Setup message = mpi.with("operation", "pingpong").with("bytes", 8);
        return Claim.that(
                        "With no host on the way, a message between accelerators arrives sooner",
                        saved(message, "time") > 20,
                        "8 bytes take %s us, against %s us with hosts",
                        message.time(),
                        message.on(HOSTED).time())
                .showing(
                        "One way of a ping-pong",
                        Lab.SIZE,
                        "time (us)",
                        both(message, "bytes", Lab.range(8, 1 << 18, 4), "time"));
    }

    private Claim bandwidth() {
        Setup middling = mpi.with("operation", "stream").with("bytes", 4096);
        Setup large = middling.with("bytes", 4 << 20);
        return Claim.that(
                        "Bandwidth gains most on messages that are too short to pipeline through a host",
                        saved(middling, "time") > 2 * saved(large, "time") && saved(large, "time") > 0,
                        "%s against %s GB/s at 4 KiB, and %s against %s at 4 MiB",
                        middling.metric(BANDWIDTH),
                        middling.on(HOSTED).metric(BANDWIDTH),
                        large.metric(BANDWIDTH),
                        large.on(HOSTED).metric(BANDWIDTH))
                .showing(
                        "A stream of messages",
                        Lab.SIZE,
                        "bandwidth (GB/s)",
                        both(large, "bytes", Lab.range(256, 4 << 20, 4), BANDWIDTH));
    }

    private Claim collectives() {
        Setup allreduce =
                mpi.with("operation", "allreduce").with("bytes", 16 << 10).with("nodes", 64);
        Setup alltoall = allreduce.with("operation", "alltoall");
        return Claim.that(
                        "The gain lasts in collectives, as the machine grows",
                        NODES.stream().allMatch(nodes -> saved(allreduce.with("nodes", nodes), "time") > 20)
                                && saved(alltoall, "time") > 20,
                        "On 64 accelerators and 16 KiB, an allreduce takes %s%% less time and an alltoall %s%% less",
                        saved(allreduce, "time"),
                        saved(alltoall, "time"))
                .showing(
                        "An allreduce of 16 KiB",
                        Lab.counting("accelerators"),
                        "time (us)",
                        both(allreduce, "nodes", NODES, "time"));
    }

    private Claim molecularDynamics() {
        DoubleSummaryStatistics saved = NODES.stream()
                .mapToDouble(nodes -> saved(dynamics.with("nodes", nodes), COMMUNICATION))
                .summaryStatistics();
        return Claim.that(
                        "Molecular dynamics spends less time communicating",
                        saved.getMin() > 20,
                        "%s to %s%% less, on 2 to 64 accelerators",
                        saved.getMin(),
                        saved.getMax())
                .published(
                        "Up to 47% less, for LAMMPS (the abstract)",
                        saved.getMin() <= 47 && Claim.near(saved.getMax(), 47))
                .noting(
                        "The figure rests on the assumed latencies of both machines and on a skeleton of the application. We do not"
                                + " know the paper's problem size or node count, so neither agreement nor a gap says much.")
                .showing(
                        "32,000 atoms",
                        Lab.counting("accelerators"),
                        "communication in a step (us)",
                        both(dynamics, "nodes", NODES, COMMUNICATION));
    }

    /** In percent of the figure with hosts. */
    private static double saved(Setup setup, String metric) {
        return 100 * (1 - setup.metric(metric) / setup.on(HOSTED).metric(metric));
    }

    private static List<Chart.Series> both(Setup setup, String field, List<Integer> values, String metric) {
        return List.of(
                setup.line("without hosts", field, values, metric),
                setup.on(HOSTED).line("with hosts", field, values, metric));
    }
}
