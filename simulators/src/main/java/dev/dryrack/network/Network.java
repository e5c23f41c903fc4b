package dev.dryrack.network;

import dev.dryrack.schema.Default;
import dev.dryrack.schema.Doc;
import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.schema.Range;
import dev.dryrack.units.Bandwidth;
import dev.dryrack.units.ByteSize;
import dev.dryrack.units.Frequency;
import dev.dryrack.units.Time;
import org.jspecify.annotations.Nullable;

@Doc("The interconnect between nodes.")
public record Network(
        @Doc("One port's link, and every other link of the topology.")
        Link link,

        @Doc("What each message carries besides its data.") @Default("0")
        ByteSize headerBytes,

        @Doc("How the nodes are joined.") Topology topology,

        @Doc("A node's ports.") @Default("1") @Range(min = 1, max = 64)
        int ports,

        @Doc(
                "With rails, each of a node's ports has its own copy of the topology. With top-of-rack, all go to one leaf, "
                        + "and each takes the place of a node there.")
        @Default("rails")
        Cabling wiring,

        @Doc("static takes the path that the destination picks, ecmp hashes each connection to a path, and adaptive "
                + "spreads it over the shortest paths.")
        @Default("static")
        Routing routing,

        @Doc("The most messages that a port starts in a second, such as \"100 MHz\". No limit if left out.") @Nullable
        Frequency messageRate,

        @Doc("Blocking in the switches: the fraction by which messages slow down with each doubling of the number "
                + "of nodes that a node sends to in turn, as in an alltoall.")
        @Default("0")
        @Range(min = 0, max = 10)
        double congestion,

        @Doc("How many nodes a node can send to in turn before congestion sets in.") @Default("1") @Range(min = 1)
        int congestionFrom,

        @Doc("The most that congestion comes to, on any number of nodes. No limit if left out.")
        @Range(min = 0)
        @Nullable
        Double congestionLimit) {

    public enum Cabling {
        RAILS,
        TOP_OF_RACK
    }

    public enum Routing {
        STATIC,
        ECMP,
        ADAPTIVE
    }

    public Network {
        if (wiring == Cabling.TOP_OF_RACK) {
            if (topology instanceof Torus) {
                throw new InvalidInputException("/wiring", "a torus has no leaves to wire to; use rails");
            }
            int leafPorts = topology instanceof FatTree tree
                    ? tree.nodesPerLeaf()
                    : topology instanceof Dragonfly fly ? fly.nodesPerRouter() : ports;
            if (leafPorts % ports != 0) {
                throw new InvalidInputException(
                        "/wiring",
                        "top-of-rack needs leaves that hold whole nodes, and " + leafPorts
                                + " places are no multiple of " + ports + " ports");
            }
        }
    }

    /** The fraction by which messages slow down when each node sends to this many in turn. */
    public double blocking(double partnerNodes) {
        double blocking = congestion * Math.log(Math.max(1, partnerNodes / congestionFrom)) / Math.log(2);
        return congestionLimit == null ? blocking : Math.min(blocking, congestionLimit);
    }

    /** How many copies of the topology there are. */
    public int rails() {
        return wiring == Cabling.RAILS ? ports : 1;
    }

    /** How many places a node takes in each copy. */
    public int portsPerRail() {
        return ports / rails();
    }

    /** On all rails together. One node needs no network. */
    public PortCount portsToJoin(int nodes) {
        PortCount rail = nodes == 1 ? new PortCount(0, 0) : topology.ports(nodes * portsPerRail());
        return new PortCount(rails() * rail.onNodes(), rails() * rail.onSwitches());
    }

    @Doc("A link in one direction.")
    public record Link(
            @Doc("Its rate in one direction.") Bandwidth bandwidth,

            @Doc("The delay of one hop, with the switch that follows it.")
            Time latency) {}
}
