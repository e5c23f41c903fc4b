package dev.dryrack.cluster.mpi;

import dev.dryrack.cluster.copy.CopyPath;
import dev.dryrack.cluster.nccl.NcclCall;
import dev.dryrack.schema.Doc;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Doc("How a collective went. A field that does not apply is left out.")
record CollectiveDetails(
        @Nullable String algorithm,
        @Doc("Who chose the algorithm.") @Nullable String chosenBy,
        int ranks,

        @Doc("MPI: the fidelity that has the larger share in the result.") @Nullable
        Fidelity fidelity,

        @Doc("MPI: flow's share in the result, where auto weighed both fidelities.") @Nullable
        Double flowShare,

        @Nullable Long steps,
        @Nullable Double messages,

        @Doc("MPI on GPU buffers: how the farthest messages go.") @Nullable
        CopyPath path,

        @Doc("On GPU buffers: the link that limits the rate.") @Nullable
        String limitingLink,

        @Nullable BusiestLink busiestLink,
        @Doc("NCCL's protocol.") @Nullable String protocol,
        @Doc("NCCL's channels.") @Nullable Integer channels,

        @Doc("What NCCL could take, the quickest first.") @Nullable
        List<NcclCall.Alternative> candidates,

        @Doc("On a real cluster: how it was measured.") @Nullable
        Measurement measurement) {

    static CollectiveDetails of(int ranks, Measurement measurement) {
        return new CollectiveDetails(
                null, null, ranks, null, null, null, null, null, null, null, null, null, null, measurement);
    }

    record Measurement(
            @Doc("Of each run.") int iterations,
            @Doc("Each run's meanTime, in microseconds.") List<Double> runs,

            @Doc("From the quickest run to the slowest, over the median.")
            double spread,

            List<String> hosts) {}

    record BusiestLink(String name, @Doc("In microseconds.") double busyTime) {}
}
