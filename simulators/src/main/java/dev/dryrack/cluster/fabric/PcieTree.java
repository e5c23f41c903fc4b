package dev.dryrack.cluster.fabric;

import static dev.dryrack.cluster.fabric.Fabric.NODE;
import static java.util.Objects.requireNonNull;

import dev.dryrack.cluster.hardware.Host;
import dev.dryrack.cluster.hardware.Server;
import java.util.List;

/** The PCIe side of one node: a tree below each socket, and a link between any two sockets. */
final class PcieTree {
    /** Where a device's lineage has its socket, its root complex, and the first device that has a link. */
    private static final int SOCKET = 0;

    private static final int ROOT = 1;
    static final int TOP = 2;

    private final Server server;
    private final Fabric fabric;

    PcieTree(Fabric fabric) {
        this.fabric = fabric;
        server = fabric.cluster().requireServer();
    }

    /** A device, after all that is above it. */
    static List<String> lineage(String place, String device) {
        return List.of((place + "/" + device).split("/", -1));
    }

    /** How many ancestors two devices share. */
    static int kinship(List<String> a, List<String> b) {
        int shared = 0;
        while (shared < Math.min(a.size(), b.size()) && a.get(shared).equals(b.get(shared))) {
            shared++;
        }
        return shared;
    }

    /** One device writing to another. It turns at the first switch that both are below, unless ACS forbids that. */
    Path between(List<String> from, List<String> to) {
        Host host = server.host();
        boolean redirected = host != null && (server.acs() || server.iommu());
        int kinship = kinship(from, to);
        int turn = redirected ? TOP : Math.max(TOP, kinship);
        Path path = climb(from, turn, true, false);
        if (host != null && turn == TOP) {
            double share = host.peerEfficiency() * (redirected ? host.acsEfficiency() : 1) * translation(host);
            if (share < 1) {
                path = path.then(fabric.inEachNode(
                        NODE + from.get(TOP) + "'s peer traffic through " + from.get(ROOT),
                        share * rate(from.get(TOP)),
                        redirected ? "/server/host/acsEfficiency" : "/server/host/peerEfficiency"));
            }
            if (kinship == 0) {
                path = path.then(acrossSockets(host, from.get(SOCKET), to.get(SOCKET), false));
                if (host.peerAcrossSockets() != null) {
                    path = path.then(fabric.inEachNode(
                            "peer traffic from " + NODE + from.get(SOCKET) + " to " + to.get(SOCKET),
                            host.peerAcrossSockets().bytesPerMicrosecond(),
                            "/server/host/peerAcrossSockets"));
                }
            }
        }
        return path.then(climb(to, turn, false, false));
    }

    /** Between a device and the memory of the socket that another is below: towards the memory if up. */
    Path memory(List<String> device, List<String> near, boolean up, boolean staged) {
        Host host = requireNonNull(server.host());
        String own = device.get(SOCKET);
        String socket = near.get(SOCKET);
        Path below = climb(device, TOP, up, staged);
        Path above = own.equals(socket) ? Path.NONE : acrossSockets(host, up ? own : socket, up ? socket : own, staged);
        if (server.iommu()) {
            above = above.then(fabric.inEachNode(
                    "the IOMMU, " + (up ? "from " : "to ") + NODE + device.get(TOP),
                    translation(host) * rate(device.get(TOP)),
                    "/server/host/iommuEfficiency"));
        }
        above = above.then(fabric.inEachNode(
                "the memory of " + NODE + socket,
                host.memoryBandwidth().bytesPerMicrosecond(),
                "/server/host/memoryBandwidth"));
        return up ? below.then(above) : above.then(below);
    }

    double rate(String device) {
        Server.Device own = server.devices().get(device);
        return own != null && own.bandwidth() != null
                ? own.bandwidth().bytesPerMicrosecond()
                : server.pcie().limitedTo(own).rate();
    }

    private double translation(Host host) {
        return server.iommu() ? host.iommuEfficiency() : 1;
    }

    /** The links of a device and its ancestors, as far as the one at this depth. */
    private Path climb(List<String> lineage, int depth, boolean up, boolean staged) {
        Path path = Path.NONE;
        int hops = lineage.size() - depth;
        for (int hop = 0; hop < hops; hop++) {
            int at = up ? lineage.size() - 1 - hop : depth + hop;
            String lower = lineage.get(at);
            String upper = lineage.get(at - 1);
            String pointer = server.devices().containsKey(lower) ? "/server/devices/" + lower : "/server/pcie";
            path = path.then(fabric.inEachNode(
                    "PCIe " + NODE + (up ? lower + " to " + upper : upper + " to " + lower), rate(lower), pointer));
            if (staged) {
                path = path.then(bothWays("PCIe " + NODE + lower + " and " + upper, rate(lower)));
            }
        }
        return path.delayed(hops * server.pcie().latency().microseconds());
    }

    private Path acrossSockets(Host host, String from, String to, boolean staged) {
        double rate = host.socketLink().bytesPerMicrosecond();
        Path link = fabric.inEachNode(NODE + from + " to " + to, rate, "/server/host/socketLink");
        String pair = from.compareTo(to) < 0 ? from + " and " + to : to + " and " + from;
        return (staged ? link.then(bothWays(NODE + pair, rate)) : link)
                .delayed(server.pcie().latency().microseconds());
    }

    private Path bothWays(String ends, double rate) {
        return fabric.inEachNode(
                ends + ", staged both ways",
                requireNonNull(server.host()).staging().duplex() * rate,
                "/server/host/staging/duplex");
    }
}
