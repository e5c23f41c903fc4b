package dev.dryrack.cluster.nccl;

import static java.util.stream.Collectors.joining;

import dev.dryrack.cluster.collective.Operation;
import dev.dryrack.cluster.fabric.Communicator;
import dev.dryrack.cluster.fabric.Fabric;
import dev.dryrack.cluster.hardware.Nccl;
import dev.dryrack.cluster.hardware.NvLink;
import dev.dryrack.kind.Work;
import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.schema.Names;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** NCCL on some ranks of a fabric, one a GPU. It lays each algorithm out once, for any number of calls. */
public final class NcclCommunicator {
    public static final String AUTO = "auto";

    private record Key(NcclAlgorithm algorithm, Operation operation) {}

    private final Fabric fabric;
    private final Nccl nccl;
    private final List<Communicator> groups;
    private final boolean alone;
    private final Map<Key, Layout> laidOut = new HashMap<>();
    private @Nullable IslandMap islands;

    private NcclCommunicator(Fabric fabric, List<Communicator> groups, boolean alone) {
        this.fabric = fabric;
        this.groups = groups;
        this.alone = alone;
        fabric.cluster().requireGpus(fabric.ranksPerNode());
        Nccl costs = fabric.cluster().nccl();
        if (costs == null) {
            throw new InvalidInputException(
                    "/spec/library",
                    "this machine does not describe NCCL. Use mpi with memory device, or give overrides.nccl");
        }
        nccl = costs;
    }

    /** All the fabric's ranks, with nothing else running. */
    public static NcclCommunicator alone(Fabric fabric) {
        return new NcclCommunicator(fabric, List.of(Communicator.world(fabric.ranks())), true);
    }

    /** @param groups of equal size, which make each call at the same time */
    public static NcclCommunicator of(Fabric fabric, List<Communicator> groups) {
        return new NcclCommunicator(fabric, groups, false);
    }

    /**
     * What laying out a first call costs.
     *
     * @throws InvalidInputException if these GPUs cannot run the operation, the algorithm or the protocol
     */
    public Work work(Operation operation, String algorithm, Protocol protocol) {
        requireKnown(operation, algorithm);
        int ranks = groups.get(0).size();
        NvLink nvlink = fabric.cluster().requireServer().nvlink();
        int islandRanks = groups.get(0).membersPerNode(fabric) * (nvlink == null ? 1 : nvlink.domainNodes());
        if (ranks > 1 && (protocol != Protocol.AUTO || !algorithm.equals(AUTO))) {
            // Two islands meet the same refusals as all.
            int[] first = IntStream.range(0, Math.min(ranks, 2 * islandRanks))
                    .map(groups.get(0)::rank)
                    .toArray();
            offered(new IslandMap(fabric, List.of(Communicator.of(first)), true), operation, algorithm, protocol);
        }

        double gpus = (double) ranks * groups.size();
        double routes = gpus
                * (operation == Operation.ALLTOALL
                        ? DirectLayouts.shifts((ranks - 1) / islandRanks + 1) + Math.min(ranks, islandRanks)
                        : 4);
        return new Work(
                4000 + routes * fabric.routeCost() / 2,
                () -> String.format(Locale.ROOT, "%,.0f routes between GPUs; use fewer nodes", routes));
    }

    /** Takes the quickest algorithm and protocol. */
    public NcclCall call(Operation operation, double totalBytes) {
        return call(operation, totalBytes, AUTO, Protocol.AUTO);
    }

    /** @param totalBytes the size that nccl-tests prints */
    public NcclCall call(Operation operation, double totalBytes, String algorithm, Protocol protocol) {
        requireKnown(operation, algorithm);
        List<Candidate> candidates = new ArrayList<>();
        if (groups.get(0).size() > 1) {
            IslandMap all = islands == null ? new IslandMap(fabric, groups, alone) : islands;
            islands = all;
            offered(all, operation, algorithm, protocol).forEach((one, protocols) -> {
                Layout layout = laidOut.computeIfAbsent(new Key(one, operation), key -> all.lay(one, operation));
                protocols.forEach(each -> candidates.add(Candidate.of(nccl, layout, each, totalBytes)));
            });
            candidates.sort(Comparator.comparingDouble(Candidate::time));
        }
        return new NcclCall(fabric, nccl, totalBytes, candidates);
    }

    private static void requireKnown(Operation operation, String algorithm) {
        List<String> known = NcclAlgorithm.of(operation).stream()
                .map(NcclAlgorithm::toString)
                .toList();
        if (known.isEmpty()) {
            throw new InvalidInputException(
                    "/spec/operation",
                    "nccl has no " + operation + ". Choose from: "
                            + Arrays.stream(Operation.values())
                                    .filter(other -> !NcclAlgorithm.of(other).isEmpty())
                                    .map(Operation::toString)
                                    .collect(joining(", ")));
        }
        if (!algorithm.equals(AUTO) && !known.contains(algorithm)) {
            throw new InvalidInputException(
                    "/spec/algorithm",
                    algorithm + " is not modelled for nccl's " + operation + ". Choose from: auto, "
                            + String.join(", ", known));
        }
    }

    /** The algorithms, each with its protocols, that both the machine and the spec allow. */
    private Map<NcclAlgorithm, List<Protocol>> offered(
            IslandMap on, Operation operation, String algorithm, Protocol protocol) {
        Map<NcclAlgorithm, List<Protocol>> offered = new EnumMap<>(NcclAlgorithm.class);
        for (NcclAlgorithm one : NcclAlgorithm.of(operation)) {
            Optional<String> lack = lack(on, one, operation);
            if (lack.isPresent() && algorithm.equals(one.toString())) {
                throw new InvalidInputException("/spec/algorithm", lack.get() + ". Use auto or ring");
            }
            List<Protocol> protocols = protocols(on, one).stream()
                    .filter(each -> protocol == Protocol.AUTO || protocol == each)
                    .toList();
            if (lack.isEmpty()
                    && (algorithm.equals(AUTO) || algorithm.equals(one.toString()))
                    && !protocols.isEmpty()) {
                offered.put(one, protocols);
            }
        }
        if (offered.isEmpty()) {
            throw new InvalidInputException(
                    "/spec/protocol",
                    Names.of(protocol)
                            + " is not available here: nvls, collnet and cards that do not order their writes have only simple, and ll128 needs a ring or a "
                            + "tree on NVLink and GPUDirect RDMA. Use auto or simple");
        }
        return offered;
    }

    private Optional<String> lack(IslandMap on, NcclAlgorithm algorithm, Operation operation) {
        if (algorithm == NcclAlgorithm.NVLS && (nccl.nvls() == null || !on.allOnSwitches())) {
            return Optional.of("nvls needs two or more GPUs a node, on NVSwitches that reduce, as in hgx-h100");
        }
        if (algorithm == NcclAlgorithm.NVLS && operation != Operation.ALLREDUCE && on.crossesNetwork()) {
            return Optional.of("nvls for " + operation + " is not modelled beyond one NVLink domain");
        }
        return algorithm == NcclAlgorithm.COLLNET && !on.reducesInNetwork()
                ? Optional.of(
                        "collnet needs several like nodes, and switches that reduce: overrides.offload with the tree switches")
                : Optional.empty();
    }

    private List<Protocol> protocols(IslandMap on, NcclAlgorithm algorithm) {
        boolean unordered =
                on.crossesNetwork() && !fabric.cluster().requireServer().card().ordersWrites();
        if (unordered || algorithm == NcclAlgorithm.NVLS || algorithm == NcclAlgorithm.COLLNET) {
            return List.of(Protocol.SIMPLE);
        }
        // LL128 is safe only where stores of 128 bytes arrive whole.
        boolean whole = on.nvlinkShare() == 1
                && (!on.crossesNetwork() || fabric.cluster().requireServer().reachesNetworkDirectly());
        return nccl.ll128() != null && whole && algorithm != NcclAlgorithm.DIRECT
                ? List.of(Protocol.LL, Protocol.LL128, Protocol.SIMPLE)
                : List.of(Protocol.LL, Protocol.SIMPLE);
    }
}
