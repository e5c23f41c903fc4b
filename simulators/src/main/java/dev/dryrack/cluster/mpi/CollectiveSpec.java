package dev.dryrack.cluster.mpi;

import dev.dryrack.cluster.collective.Algorithms;
import dev.dryrack.cluster.collective.Operation;
import dev.dryrack.cluster.copy.CopyPath;
import dev.dryrack.cluster.fabric.Fabric;
import dev.dryrack.cluster.fabric.Placement;
import dev.dryrack.cluster.hardware.Cluster;
import dev.dryrack.cluster.hardware.NvLink;
import dev.dryrack.cluster.hardware.OffloadUnit;
import dev.dryrack.cluster.hardware.Server;
import dev.dryrack.cluster.nccl.NcclAlgorithm;
import dev.dryrack.cluster.nccl.Protocol;
import dev.dryrack.kind.Launchable;
import dev.dryrack.kind.Workload;
import dev.dryrack.schema.Choices;
import dev.dryrack.schema.Default;
import dev.dryrack.schema.Doc;
import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.schema.Range;
import dev.dryrack.units.ByteSize;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

@Doc("One collective, or one point-to-point test, on a cluster. The root is rank 0.")
public record CollectiveSpec(
        @Doc("What to run. pingpong (one way), fetch (a request and its answer), stream and bistream are between the "
                + "first rank and the last. In multistream the first half of the ranks stream to the second.")
        Operation operation,

        @Doc("How many nodes.") @Range(min = 1, max = 1 << 22)
        int nodes,

        @Doc("Ranks on each node. They fill node 0 first. If left out 1, or with nccl one for each GPU.")
        @Range(min = 1, max = 4096)
        @Nullable
        Integer ranksPerNode,

        @Doc("The whole vector for allreduce, reduce and bcast; one rank's block for allgather, reduce-scatter, "
                + "alltoall, gather and scatter.")
        @Nullable
        ByteSize bytes,

        @Doc("In place of bytes: the size that nccl-tests prints, which counts all ranks' blocks.") @Nullable
        ByteSize totalBytes,

        @Doc("nccl runs in GPU memory, with one rank a GPU. verbs is RDMA with no MPI, as in perftest.") @Default("mpi")
        Library library,

        @Doc("Where MPI's buffers are. With device, each rank has a GPU.") @Default("host")
        BufferLocation memory,

        @Doc("How MPI moves device buffers: straight between the devices, or staged through host memory.")
        @Default(AUTO)
        CopyPath path,

        @Doc("auto chooses as the machine's library would.") @Default(AUTO) @Choices(AlgorithmNames.class)
        String algorithm,

        @Doc("NCCL's protocol. auto takes the quickest.") @Default(AUTO)
        Protocol protocol,

        @Doc(Fidelity.DOC) @Default(AUTO) Fidelity fidelity,

        @Doc("The largest message of the pipeline and binary-tree algorithms; 64 KiB if left out.")
        @Range(min = 1)
        @Nullable
        ByteSize segmentBytes,

        @Doc("How many operations follow each other with no pause. The times are for all of them.")
        @Default("1")
        @Range(min = 1, max = 1_000_000_000)
        int repetitions,

        @Doc(Placement.POLICY_DOC) @Default("packed") Placement.Policy placement,
        @Doc(Placement.SEED_DOC) @Nullable Integer seed,

        @Doc(Placement.POOL_DOC) @Range(min = 1, max = 1 << 22) @Nullable
        Integer pool,

        @Doc("cluster runs it on real nodes, through a worker that has an MPI launcher.") @Default("simulator")
        Launchable.Target target) {

    public static final String AUTO = "auto";

    /** Every algorithm of any operation. */
    public static final class AlgorithmNames implements Supplier<List<String>> {
        @Override
        public List<String> get() {
            return Stream.of(
                            Stream.of(AUTO),
                            Algorithms.ALL.stream().map(Algorithms.Algorithm::name),
                            Stream.of(OffloadUnit.ALGORITHM),
                            Arrays.stream(NcclAlgorithm.values()).map(NcclAlgorithm::toString))
                    .flatMap(names -> names)
                    .distinct()
                    .toList();
        }
    }

    public CollectiveSpec {
        CollectiveCall.requireSize(operation, bytes, totalBytes);
        if (library == Library.VERBS && !operation.isBetweenTwoRanks()) {
            throw new InvalidInputException("/library", "verbs runs only pingpong, fetch, stream and bistream");
        }
        if (ranksPerNode == null && library != Library.NCCL) {
            ranksPerNode = 1;
        }
    }

    /** Its ranks placed on a machine. */
    public Fabric on(Cluster cluster) {
        int perNode = ranksPerNode == null ? cluster.requireServer().gpus().size() : ranksPerNode;
        return new Fabric(
                library == Library.VERBS ? cluster.withBareVerbs() : cluster,
                nodes,
                perNode,
                Placement.of(placement, seed, pool));
    }

    Workload workload(ObjectNode name, @Nullable Server server) {
        int perNode = ranksPerNode != null
                ? ranksPerNode
                : server == null ? 1 : server.gpus().size();
        int ranks = (int) Math.min(Integer.MAX_VALUE, (long) nodes * perNode);
        CollectiveCall call = call(ranks);
        Workload.Size size = bytes == null && totalBytes == null
                ? null
                : new Workload.Size(
                        bytes == null ? "totalBytes" : "bytes",
                        Map.of("bytes", call.bytes(), "totalBytes", call.totalBytes(ranks)));
        boolean onGpus = library == Library.NCCL || memory == BufferLocation.DEVICE;
        return new Workload(activity(), name, size, nodes, perNode, onGpus, medium(onGpus, server, perNode), List.of());
    }

    private Workload.Activity activity() {
        if (library == Library.NCCL) {
            return Workload.Activity.NCCL_COLLECTIVE;
        }
        if (algorithm.equals(OffloadUnit.ALGORITHM)) {
            return Workload.Activity.OTHER;
        }
        return operation.isBetweenTwoRanks() || operation.isStream()
                ? Workload.Activity.MESSAGES
                : Workload.Activity.MPI_COLLECTIVE;
    }

    private Workload.Medium medium(boolean onGpus, @Nullable Server server, int perNode) {
        NvLink nvlink = onGpus && server != null ? server.nvlink() : null;
        if (nodes > (nvlink == null ? 1 : nvlink.domainNodes())) {
            return Workload.Medium.NETWORK;
        }
        if (!onGpus) {
            return Workload.Medium.MEMORY;
        }
        return nvlink != null && IntStream.range(1, perNode).allMatch(gpu -> nvlink.joins(0, gpu))
                ? Workload.Medium.NVLINK
                : Workload.Medium.PCIE;
    }

    CollectiveCall call(int ranks) {
        double size = CollectiveCall.size(operation, bytes, totalBytes, ranks);
        return new CollectiveCall(operation, size, library, memory, path, algorithm, protocol, segmentBytes);
    }
}
