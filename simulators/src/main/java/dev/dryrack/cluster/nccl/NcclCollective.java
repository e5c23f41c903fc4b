package dev.dryrack.cluster.nccl;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.dryrack.cluster.collective.Operation;
import dev.dryrack.cluster.hardware.Cluster;
import dev.dryrack.cluster.hardware.Link;
import dev.dryrack.cluster.hardware.Nccl;
import dev.dryrack.cluster.hardware.Server;
import dev.dryrack.cluster.hardware.ServerGraph;
import dev.dryrack.kind.Outcome;
import dev.dryrack.kind.Work;
import dev.dryrack.network.Wiring;
import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.schema.Names;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * One call of NCCL that has been checked against its machine.
 *
 * @param bytes the size that nccl-tests prints
 * @param algorithm a name, or "auto"
 */
public record NcclCollective(
        Cluster cluster, Operation operation, int nodes, int gpus, double bytes, String algorithm, Protocol protocol) {

    private static final String AUTO = "auto";

    private record Part(String name, double time, String evidence, String pointer) {}

    private record Tried(String algorithm, String protocol, double microseconds) {}

    public NcclCollective {
        cluster.requireGpus(gpus);
        if (cluster.nccl() == null) {
            throw new InvalidInputException(
                    "/spec/library",
                    "this machine does not describe NCCL. Use mpi with memory device, or give overrides.nccl");
        }
        List<String> known =
                Algorithm.of(operation).stream().map(Algorithm::toString).toList();
        if (known.isEmpty()) {
            throw new InvalidInputException(
                    "/spec/operation",
                    "nccl has no " + operation + ". Choose from: "
                            + Arrays.stream(Operation.values())
                                    .filter(other -> !Algorithm.of(other).isEmpty())
                                    .map(Operation::toString)
                                    .collect(joining(", ")));
        }
        if (!algorithm.equals(AUTO) && !known.contains(algorithm)) {
            throw new InvalidInputException(
                    "/spec/algorithm",
                    algorithm + " is no algorithm of nccl for " + operation + ". Choose from: auto, "
                            + String.join(", ", known));
        }
    }

    /** It also refuses an algorithm or a protocol that these GPUs cannot run. */
    public Work work() {
        if (nodes * gpus > 1 && (protocol != Protocol.AUTO || !algorithm.equals(AUTO))) {
            offered(requireNonNull(cluster.nccl()), new Layouts(cluster, nodes, gpus));
        }
        Wiring wiring = cluster.network().topology().wire(nodes);
        double routes = (double) nodes * (operation == Operation.ALLTOALL ? NetworkLoad.shifts(nodes) : 9);
        return new Work(
                5000 + routes * Math.max(1, wiring.diameter() / 16.0) / 3 + wiring.links() / 8.0,
                () -> String.format(Locale.ROOT, "%,.0f routes between nodes; use fewer nodes", routes));
    }

    /** Takes the quickest algorithm and protocol that the spec allows, explains it, and gives its time. */
    public double time(int repetitions, Outcome.Builder outcome) {
        Nccl nccl = requireNonNull(cluster.nccl());
        outcome.detail("ranks", nodes * gpus);
        if (nodes * gpus == 1) {
            Link memory =
                    new ServerGraph(cluster.requireServer(), 1, "").local(0).narrowest();
            Part start = new Part(
                    "launch", cluster.requireServer().gpu().start().microseconds(), "one copy", "/server/gpu/start");
            Part copy = new Part("bandwidth", bytes / memory.rate(), memory.toString(), memory.pointer());
            outcome.warning("no link had any effect: one rank only copies its data");
            return explain(List.of(start, copy), "", repetitions, outcome);
        }
        Layouts layouts = new Layouts(cluster, nodes, gpus);
        warnOfIdleFaults(layouts, outcome);
        List<Candidate> candidates = candidates(nccl, layouts);
        Candidate best = candidates.get(0);
        Link limit = best.layout().limit();
        String chosen = " (" + best.layout().algorithm() + ", " + Names.of(best.protocol()) + ")";
        double time = explain(parts(nccl, best), chosen, repetitions, outcome);
        double bound = candidates.stream()
                .mapToDouble(one -> bytes * one.layout().timePerByte())
                .min()
                .orElseThrow();
        outcome.bound("the links, for the algorithm that loads them least", bound * repetitions, time)
                .detail("algorithm", best.layout().algorithm().toString())
                .detail("protocol", Names.of(best.protocol()))
                .detail(
                        "chosenBy",
                        candidates.size() == 1 && !algorithm.equals(AUTO) ? "the spec" : "being the quickest")
                .detail("channels", best.channels())
                .detail("limitingLink", limit.name())
                .detail(
                        "candidates",
                        candidates.stream()
                                .map(one -> new Tried(
                                        one.layout().algorithm().toString(), Names.of(one.protocol()), one.time()))
                                .toList());
        if (best.layout().algorithm() == Algorithm.NVLS) {
            outcome.warning("with nvls, busBandwidth is not the rate of any link: the switches do the reducing");
        }
        return time;
    }

    private void warnOfIdleFaults(Layouts layouts, Outcome.Builder outcome) {
        Server server = cluster.requireServer();
        if (nodes == 1 && !server.reachesNetworkDirectly()) {
            outcome.warning("gpuDirectRdma and transport had no effect: all ranks are on one node");
        }
        if (nodes == 1 && layouts.nvlinkShare() == 1 && (server.acs() || server.iommu())) {
            outcome.warning("acs and iommu had no effect: all the traffic goes by NVLink");
        }
    }

    /** The quickest first. */
    private List<Candidate> candidates(Nccl nccl, Layouts layouts) {
        List<Candidate> candidates = new ArrayList<>();
        offered(nccl, layouts).forEach((one, protocols) -> {
            Layout layout = layouts.of(one, operation);
            protocols.forEach(each -> candidates.add(Candidate.of(nccl, layout, each, bytes)));
        });
        candidates.sort(Comparator.comparingDouble(Candidate::time));
        return candidates;
    }

    /** The algorithms, each with its protocols, that both the machine and the spec allow. */
    private Map<Algorithm, List<Protocol>> offered(Nccl nccl, Layouts layouts) {
        boolean nvls = nccl.nvls() != null && layouts.allOnSwitches();
        if (!nvls && algorithm.equals(Algorithm.NVLS.toString())) {
            throw new InvalidInputException(
                    "/spec/algorithm",
                    "nvls needs two or more GPUs a node, on NVSwitches that reduce, as in hgx-h100. Choose from: auto, ring, tree");
        }
        Map<Algorithm, List<Protocol>> offered = new EnumMap<>(Algorithm.class);
        for (Algorithm one : Algorithm.of(operation)) {
            boolean wanted = algorithm.equals(AUTO) ? nvls || one != Algorithm.NVLS : algorithm.equals(one.toString());
            List<Protocol> protocols = protocols(nccl, layouts, one).stream()
                    .filter(each -> protocol == Protocol.AUTO || protocol == each)
                    .toList();
            if (wanted && !protocols.isEmpty()) {
                offered.put(one, protocols);
            }
        }
        if (offered.isEmpty()) {
            throw new InvalidInputException(
                    "/spec/protocol",
                    Names.of(protocol) + " is not available here: nvls has only simple, and ll128 needs a ring or a "
                            + "tree on NVLink and GPUDirect RDMA. Use auto or simple");
        }
        return offered;
    }

    private List<Protocol> protocols(Nccl nccl, Layouts layouts, Algorithm one) {
        if (one == Algorithm.NVLS) {
            return List.of(Protocol.SIMPLE);
        }
        // LL128 is safe only where stores of 128 bytes arrive whole.
        boolean whole = layouts.nvlinkShare() == 1
                && (nodes == 1 || cluster.requireServer().reachesNetworkDirectly());
        return nccl.ll128() != null && whole && one != Algorithm.DIRECT
                ? List.of(Protocol.LL, Protocol.LL128, Protocol.SIMPLE)
                : List.of(Protocol.LL, Protocol.SIMPLE);
    }

    private List<Part> parts(Nccl nccl, Candidate best) {
        String costs = "/nccl/" + Names.of(best.protocol());
        Link limit = best.layout().limit();
        String channels = best.channels() + (best.channels() == 1 ? " channel" : " channels");
        long hops = Math.round(best.layout().hops().all());
        double floor = nccl.oneThread() ? gpus * nccl.launch().microseconds() : 0;
        return List.of(
                new Part("launch", best.start(), "starting the kernel", costs + "/start"),
                new Part("one thread", floor - best.time(), "launching " + gpus + " kernels in turn", "/nccl/launch"),
                new Part(
                        "latency",
                        best.latency(),
                        hops + (hops == 1 ? " hop" : " hops"),
                        costs
                                + (nodes > 1
                                        ? "/networkHop"
                                        : best.layout().hops().pcie() > 0 ? "/pcieHop" : "/nvlinkHop")),
                best.byLinks() >= best.byChannels()
                        ? new Part("bandwidth", best.byLinks(), limit.toString(), limit.pointer())
                        : new Part(
                                "bandwidth",
                                best.byChannels(),
                                channels + " cannot fill " + limit,
                                costs + "/channelBandwidth"),
                new Part("chunks", best.chunking(), "filling the pipeline", costs + "/chunkOverhead"),
                new Part("local copy", best.copying(), "a rank's own block, on " + channels, "/nccl/copyBandwidth"));
    }

    private static double explain(List<Part> parts, String chosen, int repetitions, Outcome.Builder outcome) {
        Part largest = Collections.max(parts, Comparator.comparingDouble(Part::time));
        outcome.bottleneck(largest.name() + ": " + largest.evidence() + chosen).decidedBy(largest.pointer());
        double time = 0;
        for (Part part : parts) {
            if (part.time() > 0) {
                outcome.share(part.name(), part.time() * repetitions);
                time += part.time() * repetitions;
            }
        }
        return time;
    }
}
