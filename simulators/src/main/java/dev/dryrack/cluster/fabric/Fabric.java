package dev.dryrack.cluster.fabric;

import dev.dryrack.cluster.hardware.Cluster;
import dev.dryrack.cluster.hardware.Server;
import dev.dryrack.engine.Route;
import dev.dryrack.network.Network;
import dev.dryrack.network.Symmetry;
import dev.dryrack.network.Torus;
import dev.dryrack.network.Wiring;
import dev.dryrack.schema.InvalidInputException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A job's ranks placed on a cluster, with every link that they can meet under an integer id.
 *
 * <p>The network's links come first, rail after rail. The others come in <em>banks</em>: one link for each node or
 * rank, such as "PCIe gpu0 to switch0", with consecutive ids. A bank is numbered when a route first needs it, and an id
 * takes no memory until it is loaded, so making a fabric costs nothing however large the cluster is.
 *
 * <p>A fabric only gives routes. {@link Loads} sums them for a closed form, and {@link Transfers} runs them as events.
 * Nodes are numbered within the job; the machine's own number for a node is its <em>place</em>.
 */
public final class Fabric {
    /** In the name of a bank, where "node3/" goes. */
    public static final String NODE = "{}";

    private static final int MAX_RANKS = 1 << 24;
    private static final Pattern ENDPOINT = Pattern.compile("node (\\d+)");

    private record Bank(String key, int first, int count, double rate, String pointer, IntFunction<String> name) {}

    private final Cluster cluster;
    private final Network network;
    private final int nodes;
    private final int ranksPerNode;
    private final Placement placement;
    private final Wiring wiring;
    private final int portsPerRail;
    private final int networkLinks;
    private final int portLinks;
    private final double linkRate;
    private final double hopLatency;

    private final List<Bank> banks = new ArrayList<>();
    private final Map<String, Bank> banksByName = new HashMap<>();
    private int links;
    private int @Nullable [] places;
    private @Nullable ServerGraph server;

    /** @throws InvalidInputException if the nodes do not fit the network */
    public Fabric(Cluster cluster, int nodes, int ranksPerNode, Placement placement) {
        if ((long) nodes * ranksPerNode > MAX_RANKS) {
            throw new InvalidInputException(
                    "/spec/ranksPerNode", "expected at most " + MAX_RANKS + " ranks on all nodes together");
        }
        this.cluster = cluster;
        this.nodes = nodes;
        this.ranksPerNode = ranksPerNode;
        this.placement = placement;
        network = cluster.network();
        portsPerRail = network.portsPerRail();
        wiring = wire(placement.poolFor(nodes));
        networkLinks = network.rails() * wiring.links();
        portLinks = wiring.switchLevels().isEmpty() ? 0 : 2 * placement.poolFor(nodes) * portsPerRail;
        links = networkLinks;
        linkRate = network.link().bandwidth().bytesPerMicrosecond()
                * (cluster.server() == null ? 1 : cluster.server().card().efficiency());
        hopLatency = network.link().latency().microseconds();
    }

    private Wiring wire(int pool) {
        Wiring own = wire(pool, pool > nodes ? "/spec/pool" : "/spec/nodes", "");
        List<Server.RemoteHost> hosts =
                cluster.server() == null ? List.of() : cluster.server().remoteHosts();
        int lastEntry = hosts.stream().mapToInt(Server.RemoteHost::entry).max().orElse(0);
        return lastEntry < pool
                ? own
                : wire(
                        lastEntry + 1,
                        "/overrides/server/remoteHosts",
                        "server.remoteHosts has a host at node " + lastEntry + ", and ");
    }

    private Wiring wire(int pool, String pointer, String context) {
        try {
            return network.topology().wire(pool * portsPerRail);
        } catch (InvalidInputException e) {
            throw new InvalidInputException(
                    pointer, context + e.violations().get(0).detail());
        }
    }

    public Cluster cluster() {
        return cluster;
    }

    public Wiring wiring() {
        return wiring;
    }

    public int nodes() {
        return nodes;
    }

    public int ranksPerNode() {
        return ranksPerNode;
    }

    public int ranks() {
        return nodes * ranksPerNode;
    }

    public int nodeOf(int rank) {
        return ranksPerNode == 1 ? rank : rank / ranksPerNode;
    }

    /** A rank's number within its node, which is also that of its GPU. */
    public int slotOf(int rank) {
        return rank % ranksPerNode;
    }

    public boolean isPacked() {
        return placement.policy() == Placement.Policy.PACKED;
    }

    public int placeOf(int node) {
        if (isPacked()) {
            return node;
        }
        if (places == null) {
            places = placement.draw(nodes);
        }
        return places[node];
    }

    /** Of one link of the network, in bytes of data a microsecond. */
    public double linkRate() {
        return linkRate;
    }

    public double hopLatency() {
        return hopLatency;
    }

    /** The links around a node's accelerators. */
    public ServerGraph server() {
        if (server == null) {
            server = new ServerGraph(this);
        }
        return server;
    }

    /** What a route costs to work out and load, where one of four links costs 1. */
    public double routeCost() {
        return routeCost(typicalHops());
    }

    /** The same for a route of this many links. */
    public double routeCost(double hops) {
        int paths = network.routing() == Network.Routing.ADAPTIVE ? wiring.listedPaths() : 1;
        return Math.max(1, paths * hops / 8);
    }

    /** About how many links join two of the job's nodes. On a torus that it only partly fills, they are near each other. */
    public double typicalHops() {
        return wiring.switchLevels().isEmpty()
                ? Math.min(wiring.diameter(), isPacked() ? nodes : Integer.MAX_VALUE) / 2.0
                : wiring.diameter();
    }

    /**
     * Appends the network's links from a port at one place to a port at another, and gives how many a packet crosses.
     * Between two rails, it follows the sender's as far as the last switch.
     *
     * @param connection tells apart the connections between these ports, which ECMP may send different ways
     */
    public int connect(int fromPlace, int fromPort, int toPlace, int toPort, long connection, Route route) {
        if (fromPlace == toPlace) {
            return 0;
        }
        int from = endpoint(fromPlace, fromPort);
        int to = endpoint(toPlace, toPort);
        int hops = wiring.route(from, to, path(from, to, fromPort, connection), firstLinkOf(fromPort), route);
        if (fromPort != toPort && !(network.topology() instanceof Torus)) {
            int last = route.hops() - 1;
            route.replace(last, route.link(last) + firstLinkOf(toPort) - firstLinkOf(fromPort));
        }
        return hops;
    }

    private int path(int from, int to, int port, long connection) {
        if (network.routing() == Network.Routing.ECMP) {
            long ends = ((long) from << 32 | to) * 0x9E3779B97F4A7C15L;
            return new SplittableRandom(ends + (connection << 6 | port)).nextInt() >>> 1;
        }
        return network.routing() == Network.Routing.STATIC ? Wiring.STATIC_PATH : Wiring.ALL_PATHS;
    }

    /** That of the network, with the nodes' own links. */
    public Optional<Symmetry> symmetry() {
        if (!isPacked() || portsPerRail > 1 || network.routing() == Network.Routing.ECMP) {
            return Optional.empty();
        }
        return wiring.symmetry(nodes)
                .map(ofRail -> new Symmetry(ofRail.period(), link -> {
                    if (link < networkLinks) {
                        return link
                                - link % wiring.links()
                                + ofRail.representative().applyAsInt(link % wiring.links());
                    }
                    Bank bank = bankOf(link);
                    return bank.first() + (link - bank.first()) % (bank.count() / nodes * ofRail.period());
                }));
    }

    /** Where a port is plugged in, as the wiring counts. */
    public int endpoint(int place, int port) {
        return portsPerRail == 1 ? place : place * portsPerRail + port;
    }

    /** The id of the first link of a port's copy of the topology. */
    public int firstLinkOf(int port) {
        return portsPerRail == 1 ? port * wiring.links() : 0;
    }

    /** A path of one link, which each node has. The same name gives the same link. */
    public Path inEachNode(String name, double rate, String pointer) {
        IntFunction<String> inNode = node -> name.replace(NODE, nodes == 1 ? "" : "node" + placeOf(node) + "/");
        return new Path(new int[] {bank(name, nodes, rate, pointer, inNode)}, 0);
    }

    /** The name that a link of a {@link Path} was made with. */
    public String nameInEachNode(int link) {
        return bankOf(link).key();
    }

    /** The id of rank 0's link of this name, which those of the other ranks follow. */
    public int inEachRank(String name, double rate, String pointer) {
        return bank(name, ranks(), rate, pointer, rank -> name + " of rank " + rank);
    }

    private int bank(String key, int count, double rate, String pointer, IntFunction<String> name) {
        Bank bank = banksByName.get(key);
        if (bank == null) {
            if (links > Integer.MAX_VALUE - count) {
                throw new InvalidInputException("/spec/nodes", "this many nodes have over 2^31 links; use fewer");
            }
            bank = new Bank(key, links, count, rate, pointer, name);
            links += count;
            banks.add(bank);
            banksByName.put(key, bank);
        }
        return bank.first();
    }

    public double rate(int link) {
        return link < networkLinks ? linkRate : bankOf(link).rate();
    }

    public boolean isOfNetwork(int link) {
        return link < networkLinks;
    }

    /** Whether a link joins two of the network's switches. */
    public boolean isTrunk(int link) {
        return link < networkLinks && wiring.isTrunk(link % wiring.links());
    }

    /** Whether a link joins a node's first port to its switch. */
    boolean isPort(int link) {
        return link < portLinks;
    }

    public Link link(int link) {
        if (link >= networkLinks) {
            Bank bank = bankOf(link);
            return new Link(bank.name().apply(link - bank.first()), bank.rate(), bank.pointer());
        }
        String name = wiring.describe(link % wiring.links());
        if (portsPerRail > 1) {
            name = ENDPOINT.matcher(name).replaceAll(node -> {
                int endpoint = Integer.parseInt(node.group(1));
                return "node " + endpoint / portsPerRail + " port " + endpoint % portsPerRail;
            });
        }
        String rail = network.rails() == 1 ? "" : " on rail " + link / wiring.links();
        return new Link(name + rail, linkRate, "/network/link/bandwidth");
    }

    private Bank bankOf(int link) {
        int low = 0;
        int high = banks.size() - 1;
        while (low < high) {
            int middle = (low + high + 1) >>> 1;
            if (banks.get(middle).first() <= link) {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        return banks.get(low);
    }
}
