package dev.dryrack.cluster.hardware;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;

/** The PCIe side of one node: a tree below each socket, and a link between any two sockets. */
final class PcieTree {
    /** Where a device's lineage has its socket, its root complex, and the first device that has a link. */
    private static final int SOCKET = 0;

    private static final int ROOT = 1;
    private static final int TOP = 2;

    private final Server server;
    private final String node;

    /** @param node what names in this node start with */
    PcieTree(Server server, String node) {
        this.server = server;
        this.node = node;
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
    Way between(List<String> from, List<String> to) {
        Host host = server.host();
        boolean redirected = host != null && (server.acs() || server.iommu());
        int kinship = kinship(from, to);
        int turn = redirected ? TOP : Math.max(TOP, kinship);
        Way way = climb(from, turn, true, false);
        if (host != null && turn == TOP) {
            double share = host.peerEfficiency() * (redirected ? host.acsEfficiency() : 1) * translation(host);
            if (share < 1) {
                way = way.through(
                        node + from.get(TOP) + "'s peer traffic through " + from.get(ROOT),
                        share * rate(from.get(TOP)),
                        redirected ? "/server/host/acsEfficiency" : "/server/host/peerEfficiency");
            }
            if (kinship == 0) {
                way = way.then(acrossSockets(host, from.get(SOCKET), to.get(SOCKET), false));
                if (host.peerAcrossSockets() != null) {
                    way = way.through(
                            "peer traffic from " + node + from.get(SOCKET) + " to " + to.get(SOCKET),
                            host.peerAcrossSockets().bytesPerMicrosecond(),
                            "/server/host/peerAcrossSockets");
                }
            }
        }
        return way.then(climb(to, turn, false, false));
    }

    /** Between a device and the memory of the socket that another is below: towards the memory if up. */
    Way memory(List<String> device, List<String> near, boolean up, boolean staged) {
        Host host = requireNonNull(server.host());
        String own = device.get(SOCKET);
        String socket = near.get(SOCKET);
        Way below = climb(device, TOP, up, staged);
        Way above = own.equals(socket) ? Way.NONE : acrossSockets(host, up ? own : socket, up ? socket : own, staged);
        if (server.iommu()) {
            above = above.through(
                    "the IOMMU, " + (up ? "from " : "to ") + node + device.get(TOP),
                    translation(host) * rate(device.get(TOP)),
                    "/server/host/iommuEfficiency");
        }
        above = above.through(
                "the memory of " + node + socket,
                host.memoryBandwidth().bytesPerMicrosecond(),
                "/server/host/memoryBandwidth");
        return up ? below.then(above) : above.then(below);
    }

    double rate(String device) {
        return server.pcie().limitedTo(server.devices().get(device)).rate();
    }

    private double translation(Host host) {
        return server.iommu() ? host.iommuEfficiency() : 1;
    }

    /** The links of a device and its ancestors, as far as the one at this depth. */
    private Way climb(List<String> lineage, int depth, boolean up, boolean staged) {
        List<Link> links = new ArrayList<>();
        int hops = lineage.size() - depth;
        for (int hop = 0; hop < hops; hop++) {
            int at = up ? lineage.size() - 1 - hop : depth + hop;
            String lower = lineage.get(at);
            String upper = lineage.get(at - 1);
            String pointer = server.devices().containsKey(lower) ? "/server/devices/" + lower : "/server/pcie";
            links.add(new Link(
                    "PCIe " + node + (up ? lower + " to " + upper : upper + " to " + lower), rate(lower), pointer));
            if (staged) {
                links.add(bothWays("PCIe " + node + lower + " and " + upper, rate(lower)));
            }
        }
        return new Way(links, hops * server.pcie().latency().microseconds());
    }

    private Way acrossSockets(Host host, String from, String to, boolean staged) {
        double rate = host.socketLink().bytesPerMicrosecond();
        Link link = new Link(node + from + " to " + to, rate, "/server/host/socketLink");
        String pair = from.compareTo(to) < 0 ? from + " and " + to : to + " and " + from;
        return new Way(
                staged ? List.of(link, bothWays(node + pair, rate)) : List.of(link),
                server.pcie().latency().microseconds());
    }

    private Link bothWays(String ends, double rate) {
        return new Link(
                ends + ", staged both ways",
                requireNonNull(server.host()).staging().duplex() * rate,
                "/server/host/staging/duplex");
    }
}
