package dev.dryrack.cluster;

import dev.dryrack.collective.Operation;
import dev.dryrack.machine.MachineType;
import dev.dryrack.network.Network;
import dev.dryrack.schema.Default;
import dev.dryrack.schema.Doc;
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

        @Doc("Whether auto fidelity always takes rounds. Set it where the values were fitted at that fidelity.")
        @Default("false")
        boolean preferRounds) {

    public static final MachineType<Cluster> TYPE = new MachineType<>(
            "cluster",
            Cluster.class,
            List.of("ideal-cluster", "generic-cluster", "fpga-reduce-cluster", "gige-xeon-cluster"));

    public Cluster {
        algorithms.forEach(Rule::validate);
    }

    public List<Rule> rules(Operation operation) {
        return algorithms.getOrDefault(operation.toString(), List.of());
    }
}
