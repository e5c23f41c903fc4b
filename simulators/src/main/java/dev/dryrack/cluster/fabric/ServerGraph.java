package dev.dryrack.cluster.fabric;

import static dev.dryrack.cluster.fabric.Fabric.NODE;
import static java.util.Objects.requireNonNull;

import dev.dryrack.cluster.hardware.Card;
import dev.dryrack.cluster.hardware.Host;
import dev.dryrack.cluster.hardware.NvLink;
import dev.dryrack.cluster.hardware.Server;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The paths between the GPUs, network ports and host memory of one node. GPUs and ports go by number. */
public final class ServerGraph {
    private final Server server;
    private final Fabric fabric;
    private final PcieTree tree;
    private final List<List<String>> gpus = new ArrayList<>();
    private final List<List<String>> ports = new ArrayList<>();
    private final int[][] bridges;
    private int @Nullable [] portOfGpu;

    ServerGraph(Fabric fabric) {
        this.fabric = fabric;
        server = fabric.cluster().requireServer();
        tree = new PcieTree(fabric);
        int portCount = fabric.cluster().network().ports();
        for (String place : server.gpus()) {
            gpus.add(PcieTree.lineage(place, "gpu" + gpus.size()));
        }
        for (int port = 0; port < portCount; port++) {
            // Ports that outnumber the places share a card, and so its PCIe link.
            int place = port * server.ports().size() / portCount;
            ports.add(PcieTree.lineage(server.ports().get(place), "port" + place));
        }
        bridges = new int[gpus.size()][gpus.size()];
        if (server.nvlink() != null) {
            for (NvLink.Bridge bridge : server.nvlink().bridges()) {
                int a = bridge.gpus().get(0);
                int b = bridge.gpus().get(1);
                bridges[a][b] += bridge.links();
                bridges[b][a] += bridge.links();
            }
        }
    }

    /** The NVLinks that join two GPUs directly. */
    public int bridgeLinks(int a, int b) {
        return server.peerAccess() ? bridges[a][b] : 0;
    }

    public int switchLinks(int gpu) {
        int links = server.nvlink() == null || !server.peerAccess()
                ? 0
                : server.nvlink().switchLinks();
        Server.Device device = server.devices().get("gpu" + gpu);
        return device == null || device.nvlinks() == null ? links : Math.min(links, device.nvlinks());
    }

    public boolean hasNvLink(int a, int b) {
        return bridgeLinks(a, b) > 0 || (switchLinks(a) > 0 && switchLinks(b) > 0);
    }

    /** Higher for GPUs that are closer on the PCIe tree. */
    public int kinship(int a, int b) {
        return PcieTree.kinship(gpus.get(a), gpus.get(b));
    }

    public boolean sharesPcieSwitch(int a, int b) {
        return kinship(a, b) > PcieTree.TOP;
    }

    /** Higher for a GPU that is closer to the port. */
    public int kinshipWithPort(int gpu, int port) {
        return PcieTree.kinship(gpus.get(gpu), ports.get(port));
    }

    /** A port for each of these GPUs, and so on round them: the nearest, and of those the least used. */
    public int[] assignPorts(int[] ofGpus, int rounds) {
        int[] users = new int[ports.size()];
        int[] assigned = new int[ofGpus.length * rounds];
        for (int i = 0; i < assigned.length; i++) {
            int gpu = ofGpus[i % ofGpus.length];
            int best = 0;
            for (int port = 1; port < users.length; port++) {
                int closer = kinshipWithPort(gpu, port) - kinshipWithPort(gpu, best);
                if (closer > 0 || (closer == 0 && users[port] < users[best])) {
                    best = port;
                }
            }
            users[best]++;
            assigned[i] = best;
        }
        return assigned;
    }

    /** The port that a GPU sends through when all the node's GPUs are in use. */
    public int portOf(int gpu) {
        if (portOfGpu == null) {
            portOfGpu = assignPorts(IntStream.range(0, gpus.size()).toArray(), 1);
        }
        return portOfGpu[gpu];
    }

    /** What a port is built to carry: its link's rate, or its share of its card's PCIe link if that is less. */
    public double nominalRate(int port) {
        return Math.min(fabric.linkRate(), server.pcie().rate() / Collections.frequency(ports, ports.get(port)));
    }

    /** The NVLink domain of a node. GPUs of one domain that are on its switches reach each other with no network. */
    public int domainOf(int node) {
        int domainNodes = server.nvlink() == null ? 1 : server.nvlink().domainNodes();
        return fabric.placeOf(node) / domainNodes;
    }

    /** Whether GPUs of two nodes are on the same NVSwitches. */
    public boolean sharesSwitches(int node, int gpu, int otherNode, int otherGpu) {
        return domainOf(node) == domainOf(otherNode) && switchLinks(gpu) > 0 && switchLinks(otherGpu) > 0;
    }

    /** A copy within one GPU reads and writes each byte. */
    public Path local(int gpu) {
        return fabric.inEachNode(
                "the memory of " + NODE + "gpu" + gpu,
                server.gpu().memoryBandwidth().bytesPerMicrosecond() / 2,
                "/server/gpu/memoryBandwidth");
    }

    /** One GPU writing to another's memory: by NVLink if they have it, and otherwise by PCIe. */
    public Path peer(int from, int to) {
        if (bridgeLinks(from, to) > 0) {
            String pair = "gpu" + Math.min(from, to) + " and gpu" + Math.max(from, to);
            return nvlink("gpu" + from + " to gpu" + to, pair, bridges[from][to], 1);
        }
        return hasNvLink(from, to)
                ? nvSwitch(from, true).then(nvSwitch(to, false))
                : tree.between(gpus.get(from), gpus.get(to));
    }

    /** Between a GPU and the NVSwitches: towards them if up. */
    public Path nvSwitch(int gpu, boolean up) {
        String name = "gpu" + gpu;
        return nvlink(
                up ? name + " to the switches" : "switches to " + name,
                name + " and the switches",
                switchLinks(gpu),
                0.5);
    }

    private Path nvlink(String direction, String ends, int links, double shareOfLatency) {
        NvLink nvlink = requireNonNull(server.nvlink());
        double rate = nvlink.rate(links);
        return fabric.inEachNode("NVLink " + NODE + direction, rate, "/server/nvlink/efficiency")
                .then(fabric.inEachNode(
                        "NVLink " + NODE + ends + ", both ways",
                        2 * rate * nvlink.duplexEfficiency(),
                        "/server/nvlink/duplexEfficiency"))
                .delayed(shareOfLatency * nvlink.latency().microseconds());
    }

    /**
     * Between a GPU and host memory: towards the host if up.
     *
     * @param near the GPU on whose socket that memory is
     * @param staged whether the memory is only a stop on the way
     */
    public Path gpuAndHost(int gpu, int near, boolean up, boolean staged) {
        Path path = tree.memory(gpus.get(gpu), gpus.get(near), up, staged);
        return server.gpu().copyEngines() > 1
                ? path
                : path.then(fabric.inEachNode(
                        "the copy engine of " + NODE + "gpu" + gpu, tree.rate("gpu" + gpu), "/server/gpu/copyEngines"));
    }

    /** Between a port and the memory of a GPU's socket: out of the node if outwards. */
    public Path portAndHost(int port, int near, boolean outwards, boolean staged) {
        return tree.memory(ports.get(port), gpus.get(near), !outwards, staged);
    }

    /** Between a port and the memory of its own socket: out of the node if outwards. */
    public Path portAndHost(int port, boolean outwards) {
        return tree.memory(ports.get(port), ports.get(port), !outwards, false);
    }

    /** Between a port and a GPU's memory: out of the node if outwards. */
    public Path portAndGpu(int port, int gpu, boolean outwards) {
        return outwards ? tree.between(gpus.get(gpu), ports.get(port)) : tree.between(ports.get(port), gpus.get(gpu));
    }

    /** What a port's card does to send: reading the data, or having the kernel's TCP stack hand it over. */
    public Path sending(int port, boolean fromGpu) {
        Card.Reader reader = server.card().reader();
        Path path = server.transport() == Server.Transport.EFA
                ? Path.NONE.delayed(server.card().efaLatency().microseconds())
                : Path.NONE;
        if (server.transport() == Server.Transport.TCP) {
            Host.Tcp tcp = requireNonNull(server.host()).tcp();
            path = path.then(fabric.inEachNode(
                            NODE + "TCP stack", tcp.bandwidth().bytesPerMicrosecond(), "/server/host/tcp/bandwidth"))
                    .delayed(tcp.latency().microseconds());
        }
        if (reader == null) {
            return path;
        }
        String card = NODE + "port" + port;
        return fromGpu
                ? path.then(fabric.inEachNode(card + " reading GPU memory", reader.gpuRate(), "/server/card/reader"))
                        .delayed(reader.firstAnswer().microseconds())
                : path.then(fabric.inEachNode(
                        card + " reading host memory",
                        reader.host().bytesPerMicrosecond(),
                        "/server/card/reader/host"));
    }

    /** What a port's card does with the packets that arrive. */
    public Path receiving(int port, boolean toGpu) {
        Card.Receiver receiver = server.card().receiver();
        return receiver == null
                ? Path.NONE
                : fabric.inEachNode(
                        "the soft processor of " + NODE + "port" + port + (toGpu ? "" : ", for host memory"),
                        receiver.rate(toGpu),
                        "/server/card/receiver");
    }
}
