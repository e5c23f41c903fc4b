package dev.dryrack.cluster.training;

import dev.dryrack.cluster.collective.Operation;
import dev.dryrack.cluster.fabric.Communicator;
import dev.dryrack.cluster.fabric.Fabric;
import dev.dryrack.cluster.fabric.Placement;
import dev.dryrack.cluster.hardware.Cluster;
import dev.dryrack.cluster.hardware.Server;
import dev.dryrack.cluster.nccl.NcclCall;
import dev.dryrack.cluster.nccl.NcclCommunicator;
import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.schema.Violation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** A layout's GPUs on a fabric. A call is made at once by all of a stage's groups of one kind, and loads the links of all. */
final class ProcessGroups {
    private record Groups(int stage, int size, int stride) {}

    private record Hop(int from, int to) {}

    private record Call(NcclCommunicator communicator, Operation operation, double bytes) {}

    private final Degrees degrees;
    private final Fabric fabric;

    /** The job has the first {@link #usedRanks} of each NVLink domain's {@link #domainRanks}. */
    private final int usedRanks;

    private final int domainRanks;
    private final Map<Groups, NcclCommunicator> withinStages = new HashMap<>();
    private final Map<Hop, NcclCommunicator> betweenStages = new HashMap<>();
    private final Map<Call, NcclCall> calls = new HashMap<>();

    /** @throws InvalidInputException if the machine cannot hold the job */
    ProcessGroups(Cluster cluster, TrainingSpec spec, Degrees degrees) {
        this.degrees = degrees;
        if (cluster.nccl() == null) {
            throw new InvalidInputException(
                    "/machine",
                    "this machine does not describe nccl, which training needs. Use one that does, such as hgx-h100, or give it in overrides");
        }
        Server server = cluster.requireServer();
        int perNode = Math.min(spec.gpus(), server.gpus().size());
        int nodes = spec.nodesOn(cluster);
        int domain = server.nvlink() == null ? 1 : server.nvlink().domainNodes();
        int segment = spec.placement() == Placement.Policy.PACKED && nodes > domain
                ? segment(nodes, domain, perNode)
                : domain;
        usedRanks = segment * perNode;
        domainRanks = domain * perNode;
        try {
            fabric = new Fabric(cluster, fabricRank(spec.gpus() - 1) / perNode + 1, perNode, spec.placed());
        } catch (InvalidInputException e) {
            Violation first = e.violations().get(0);
            throw first.pointer().equals("/spec/nodes")
                    ? new InvalidInputException(
                            "/spec/gpus", spec.gpus() + " GPUs take " + nodes + " nodes, and " + first.detail())
                    : e;
        }
    }

    /**
     * How many nodes of each NVLink domain the job takes. As with Slurm's segments, it leaves a few to others where its
     * inner groups would otherwise straddle two: 16 of a rack's 18, for groups of 32 GPUs.
     */
    private int segment(int nodes, int domain, int perNode) {
        int inner = Math.max(degrees.tensor() * degrees.context(), degrees.expert() * degrees.expertTensor());
        return IntStream.iterate(domain, size -> 2 * size > domain, size -> size - 1)
                .filter(size -> nodes % size == 0 && (size * perNode % inner == 0 || inner % (size * perNode) == 0))
                .findFirst()
                .orElse(domain);
    }

    private int fabricRank(int rank) {
        return rank / usedRanks * domainRanks + rank % usedRanks;
    }

    Fabric fabric() {
        return fabric;
    }

    int gpusPerDomain() {
        return Math.min(usedRanks, degrees.gpus());
    }

    /** @param bytes as nccl-tests counts them */
    NcclCall call(int stage, Parallelism among, Operation operation, double bytes) {
        NcclCommunicator communicator = withinStages.computeIfAbsent(
                new Groups(stage, degrees.size(among), degrees.stride(among)), this::communicator);
        return call(new Call(communicator, operation, bytes));
    }

    /** Each GPU of a stage sending to its peer in another. */
    NcclCall send(int from, int to, double bytes) {
        int size = degrees.stageGpus();
        NcclCommunicator pairs = betweenStages.computeIfAbsent(
                new Hop(from, to),
                hop -> NcclCommunicator.of(
                        fabric,
                        IntStream.range(0, size)
                                .mapToObj(gpu ->
                                        Communicator.of(fabricRank(from * size + gpu), fabricRank(to * size + gpu)))
                                .toList()));
        // A scatter between two is a send one way, of half its bytes.
        return call(new Call(pairs, Operation.SCATTER, 2 * bytes));
    }

    private NcclCall call(Call call) {
        return calls.computeIfAbsent(call, unseen -> call.communicator.call(call.operation, call.bytes));
    }

    private NcclCommunicator communicator(Groups groups) {
        List<Communicator> all = new ArrayList<>();
        int start = groups.stage * degrees.stageGpus();
        for (int block = start; block < start + degrees.stageGpus(); block += groups.size * groups.stride) {
            for (int first = block; first < block + groups.stride; first++) {
                int[] ranks = new int[groups.size];
                for (int member = 0; member < ranks.length; member++) {
                    ranks[member] = fabricRank(first + member * groups.stride);
                }
                all.add(Communicator.of(ranks));
            }
        }
        return NcclCommunicator.of(fabric, all);
    }
}
