package dev.dryrack.cluster.hardware;

import static java.util.Objects.requireNonNull;

import dev.dryrack.cluster.collective.Operation;
import dev.dryrack.kind.Bill;
import dev.dryrack.machine.MachineType;
import dev.dryrack.network.Network;
import dev.dryrack.schema.Default;
import dev.dryrack.schema.Doc;
import dev.dryrack.schema.InvalidInputException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

@Doc("Equal nodes on a network. A part that is left out costs nothing.")
public record Cluster(
        @Doc("The interconnect.") Network network,

        @Doc("A node's cores and memory. Without it, reducing and messages within a node are free.") @Nullable
        Node node,

        @Doc("The MPI library's costs. Without it, a message starts when both ends have reached it.") @Nullable
        Mpi mpi,

        @Doc("How the library chooses an algorithm: for each operation, rules of which the first that fits is taken.")
        @Default("{}")
        Map<String, List<Rule>> algorithms,

        @Doc("Interruptions by the operating system.") @Nullable
        Noise noise,

        @Doc("A unit that reduces in the network hardware.") @Nullable
        OffloadUnit offload,

        @Doc("A node's GPUs or other accelerators, and the links around them.") @Nullable
        Server server,

        @Doc("The NCCL library's costs.") @Nullable Nccl nccl,

        @Doc("Whether auto fidelity always takes rounds. Set it where the values were fitted at that fidelity.")
        @Default("false")
        boolean preferRounds,

        @Doc("Your prices. With them, each point has the metric price.") @Nullable
        Prices prices)
        implements Bill.Priced {

    public static final MachineType<Cluster> TYPE = new MachineType<>(
            "cluster",
            Cluster.class,
            List.of(
                    "ideal-cluster",
                    "generic-cluster",
                    "fpga-reduce-cluster",
                    "gige-xeon-cluster",
                    "dgx-2",
                    "hgx-a100",
                    "hgx-h100",
                    "hgx-h200",
                    "hgx-b200",
                    "hgx-b300",
                    "hgx-a800",
                    "hgx-h800",
                    "hgx-h20",
                    "gh200-quad",
                    "gb200-nvl72",
                    "gb300-nvl72",
                    "mi300x-server",
                    "mi355x-server",
                    "aws-p4d",
                    "aws-p5",
                    "pcie4-server",
                    "l40s-server",
                    "a6000-server",
                    "rtx4090-server",
                    "rtx5090-server",
                    "rtxpro6000-server",
                    "apenet-fermi",
                    "extoll-booster",
                    "phi-host-cluster"));

    public Cluster {
        algorithms.forEach(Rule::validate);
    }

    public List<Rule> rules(Operation operation) {
        return algorithms.getOrDefault(operation.toString(), List.of());
    }

    /** @throws InvalidInputException at {@code /machine}, if its nodes have no accelerators */
    public Server requireServer() {
        if (server == null) {
            throw new InvalidInputException(
                    "/machine",
                    "this machine has no GPUs. Use one that has, such as hgx-h100, or describe them in overrides.server");
        }
        return server;
    }

    /** As a program sees it that posts RDMA requests itself, on memory that it has registered. */
    public Cluster withBareVerbs() {
        return new Cluster(
                network,
                node,
                mpi == null ? null : mpi.bareVerbs(),
                algorithms,
                noise,
                offload,
                server,
                nccl,
                preferRounds,
                prices);
    }

    /** Refuses more ranks on a node than it has GPUs. */
    public void requireGpus(int ranksPerNode) {
        if (ranksPerNode > requireServer().gpus().size()) {
            throw new InvalidInputException(
                    "/spec/ranksPerNode",
                    "each of " + ranksPerNode + " ranks needs a GPU of its own, and a node has "
                            + requireServer().gpuNames());
        }
    }

    @Override
    public boolean hasPrices() {
        return prices != null;
    }

    @Override
    public Bill bill(int nodes) {
        return requireNonNull(prices).bill(nodes, network);
    }
}
