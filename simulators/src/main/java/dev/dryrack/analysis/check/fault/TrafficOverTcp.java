package dev.dryrack.analysis.check.fault;

import dev.dryrack.analysis.evidence.Sign;
import java.util.List;

/** The library found no RDMA transport, and fell back on the kernel's sockets. */
final class TrafficOverTcp implements Fault {
    /** From Gigabit Ethernet to many streams on a fast link. */
    private static final List<String> RATES =
            List.of("1.8 GB/s", "3 GB/s", "1.15 GB/s", "0.115 GB/s", "5 GB/s", "0.6 GB/s", "8 GB/s");

    /** Assumed: a system call and the stack at each end, for a ping-pong of about 20 us. */
    private static final String OVERHEAD = "10 us";

    @Override
    public Traits traits() {
        return new Traits("tcp", 0.25, 0.08, WITH_DEBUG_LINES);
    }

    @Override
    public Clue clue(Symptoms symptoms) {
        // NCCL falls back on sockets only as a whole, but a plugin may find the fabric where its own verbs found none.
        return symptoms.shownBy(Sign.TCP)
                .or(symptoms.ruledOutBy(Sign.RDMA))
                .or(symptoms.shownBy(symptoms.usesNccl() ? Sign.NO_VERBS : Sign.MPI_OVER_TCP));
    }

    @Override
    public String name() {
        return "Traffic over TCP";
    }

    @Override
    public String remedy() {
        return "Run with NCCL_DEBUG=INFO and look for NET/Socket, or with UCX_LOG_LEVEL=info and look for tcp."
                + " See that ibv_devinfo shows active ports where the job runs, inside its container too, and that"
                + " the fabric's plugin is installed.";
    }

    @Override
    public List<Form> forms(Symptoms symptoms) {
        if (!symptoms.crossesNetwork()) {
            return List.of();
        }
        return RATES.stream()
                .map(rate -> form("TCP at " + rate + " a node", rate, symptoms))
                .toList();
    }

    private static Form form(String description, String rate, Symptoms symptoms) {
        if (symptoms.movesGpuData()) {
            return Form.setting(description, "server.transport", "tcp").and("server.host.tcp.bandwidth", rate);
        }
        return Form.setting(description, "network.link.bandwidth", rate)
                .and("network.ports", 1)
                .and("mpi.network.sendOverhead", OVERHEAD)
                .and("mpi.network.receiveOverhead", OVERHEAD)
                .and("mpi.network.eagerLimit", "64 KiB");
    }
}
