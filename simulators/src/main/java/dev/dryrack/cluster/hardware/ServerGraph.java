package dev.dryrack.cluster.hardware;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;

/** The ways between the GPUs, network ports and host memory of one node. GPUs and ports go by number. */
public final class ServerGraph {
    private final Server server;
    private final String node;
    private final PcieTree tree;
    private final List<List<String>> gpus = new ArrayList<>();
    private final List<List<String>> ports = new ArrayList<>();
    private final int[][] bridges;

    /** @param node what the names of this node's parts start with, such as "node1/" */
    public ServerGraph(Server server, int portCount, String node) {
        this.server = server;
        this.node = node;
        tree = new PcieTree(server, node);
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

    /** Higher for a GPU that is closer to the port. */
    public int kinshipWithPort(int gpu, int port) {
        return PcieTree.kinship(gpus.get(gpu), ports.get(port));
    }

    /** A port for each of the first GPUs, and so on round them: the nearest, and of those the least used. */
    public int[] assignPorts(int gpuCount, int rounds) {
        int[] users = new int[ports.size()];
        int[] assigned = new int[gpuCount * rounds];
        for (int i = 0; i < assigned.length; i++) {
            int best = 0;
            for (int port = 1; port < users.length; port++) {
                int closer = kinshipWithPort(i % gpuCount, port) - kinshipWithPort(i % gpuCount, best);
                if (closer > 0 || (closer == 0 && users[port] < users[best])) {
                    best = port;
                }
            }
            users[best]++;
            assigned[i] = best;
        }
        return assigned;
    }

    /** A copy within one GPU reads and writes each byte. */
    public Way local(int gpu) {
        return Way.NONE.through(
                "the memory of " + node + "gpu" + gpu,
                server.gpu().memoryBandwidth().bytesPerMicrosecond() / 2,
                "/server/gpu/memoryBandwidth");
    }

    /** One GPU writing to another's memory: by NVLink if they have it, and otherwise by PCIe. */
    public Way peer(int from, int to) {
        if (bridgeLinks(from, to) > 0) {
            String pair = "gpu" + Math.min(from, to) + " and gpu" + Math.max(from, to);
            return nvlink("gpu" + from + " to gpu" + to, pair, bridges[from][to], 1);
        }
        return hasNvLink(from, to)
                ? nvSwitch(from, true).then(nvSwitch(to, false))
                : tree.between(gpus.get(from), gpus.get(to));
    }

    /** Between a GPU and the NVSwitches: towards them if up. */
    public Way nvSwitch(int gpu, boolean up) {
        String name = "gpu" + gpu;
        return nvlink(
                up ? name + " to the switches" : "switches to " + name,
                name + " and the switches",
                switchLinks(gpu),
                0.5);
    }

    private Way nvlink(String direction, String ends, int links, double shareOfLatency) {
        NvLink nvlink = requireNonNull(server.nvlink());
        double rate = nvlink.rate(links);
        return new Way(
                List.of(
                        new Link("NVLink " + node + direction, rate, "/server/nvlink/efficiency"),
                        new Link(
                                "NVLink " + node + ends + ", both ways",
                                2 * rate * nvlink.duplexEfficiency(),
                                "/server/nvlink/duplexEfficiency")),
                shareOfLatency * nvlink.latency().microseconds());
    }

    /**
     * Between a GPU and host memory: towards the host if up.
     *
     * @param near the GPU on whose socket that memory is
     * @param staged whether the memory is only a stop on the way
     */
    public Way gpuAndHost(int gpu, int near, boolean up, boolean staged) {
        Way way = tree.memory(gpus.get(gpu), gpus.get(near), up, staged);
        return server.gpu().copyEngines() > 1
                ? way
                : way.through(
                        "the copy engine of " + node + "gpu" + gpu, tree.rate("gpu" + gpu), "/server/gpu/copyEngines");
    }

    /** Between a port and the memory of a GPU's socket: out of the node if outwards. */
    public Way portAndHost(int port, int near, boolean outwards, boolean staged) {
        return tree.memory(ports.get(port), gpus.get(near), !outwards, staged);
    }

    /** Between a port and a GPU's memory: out of the node if outwards. */
    public Way portAndGpu(int port, int gpu, boolean outwards) {
        return outwards ? tree.between(gpus.get(gpu), ports.get(port)) : tree.between(ports.get(port), gpus.get(gpu));
    }

    /** What a port's card does to send: reading the data, or having the kernel's TCP stack hand it over. */
    public Way sending(int port, boolean fromGpu) {
        Card.Reader reader = server.card().reader();
        Way way = Way.NONE;
        if (server.transport() == Server.Transport.TCP) {
            Host.Tcp tcp = requireNonNull(server.host()).tcp();
            way = way.through(node + "TCP stack", tcp.bandwidth().bytesPerMicrosecond(), "/server/host/tcp/bandwidth")
                    .delayed(tcp.latency().microseconds());
        }
        if (reader == null) {
            return way;
        }
        String card = node + "port" + port;
        return fromGpu
                ? way.through(card + " reading GPU memory", reader.gpuRate(), "/server/card/reader")
                        .delayed(reader.firstAnswer().microseconds())
                : way.through(
                        card + " reading host memory", reader.host().bytesPerMicrosecond(), "/server/card/reader/host");
    }

    /** What a port's card does with the packets that arrive. */
    public Way receiving(int port, boolean toGpu) {
        Card.Receiver receiver = server.card().receiver();
        return receiver == null
                ? Way.NONE
                : Way.NONE.through(
                        "the soft processor of " + node + "port" + port, receiver.rate(toGpu), "/server/card/receiver");
    }
}
