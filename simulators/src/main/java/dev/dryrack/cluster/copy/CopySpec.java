package dev.dryrack.cluster.copy;

import dev.dryrack.cluster.hardware.NvLink;
import dev.dryrack.cluster.hardware.Server;
import dev.dryrack.kind.Workload;
import dev.dryrack.schema.Default;
import dev.dryrack.schema.Doc;
import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.units.ByteSize;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

@Doc("A copy between two memories, within a node or between nodes.")
public record CopySpec(
        @Doc("Where from: gpu0, host, node1/gpu0 and so on.")
        String source,

        @Doc("Where to. The same GPU twice is a copy within its memory.")
        String destination,

        @Doc("The size of the copy, in each direction.") ByteSize bytes,

        @Doc("peer goes straight between the devices, and staged through host memory. auto takes peer access "
                + "within a node if there is any, and the quicker path between nodes.")
        @Default("auto")
        CopyPath path,

        @Doc("both-ways starts the opposite copy at the same time.") @Default("one-way")
        Direction direction) {

    public enum Direction {
        ONE_WAY,
        BOTH_WAYS
    }

    public CopySpec {
        Endpoint from = Endpoint.parse(source, "/source");
        if (from.equals(Endpoint.parse(destination, "/destination")) && from.isHost()) {
            throw new InvalidInputException("/destination", "expected a GPU, or the host of another node");
        }
    }

    Workload workload(ObjectNode name, @Nullable Server server) {
        Workload.Medium medium = medium(server);
        boolean betweenGpus = medium != Workload.Medium.MEMORY && !from().isHost() && !to().isHost();
        boolean staged = betweenGpus
                && (path == CopyPath.STAGED || (path == CopyPath.AUTO && server != null && !server.peerAccess()));
        return new Workload(
                staged ? Workload.Activity.STAGED_COPY : Workload.Activity.DIRECT_COPY,
                name,
                Workload.Size.of("bytes", (double) bytes.bytes()),
                from().node() == to().node() ? 1 : 2,
                1,
                !from().isHost() || !to().isHost(),
                staged && medium == Workload.Medium.NVLINK ? Workload.Medium.PCIE : medium,
                List.of(source, destination));
    }

    private Workload.Medium medium(@Nullable Server server) {
        if (from().node() != to().node()) {
            return Workload.Medium.NETWORK;
        }
        if (from().equals(to())) {
            return Workload.Medium.MEMORY;
        }
        NvLink nvlink = server == null || from().isHost() || to().isHost() ? null : server.nvlink();
        return nvlink != null && nvlink.joins(from().gpu(), to().gpu()) ? Workload.Medium.NVLINK : Workload.Medium.PCIE;
    }

    Endpoint from() {
        return Endpoint.parse(source, "/source");
    }

    Endpoint to() {
        return Endpoint.parse(destination, "/destination");
    }
}
