package dev.dryrack.network;

import dev.dryrack.schema.Default;
import dev.dryrack.schema.Doc;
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

        @Doc("A node's ports. Each has its own copy of the topology.") @Default("1") @Range(min = 1, max = 64)
        int ports,

        @Doc("The most messages that a port starts in a second, such as \"100 MHz\". No limit if left out.") @Nullable
        Frequency messageRate,

        @Doc("Blocking in the switches: the fraction by which messages slow down with each doubling of the number "
                + "of nodes that a node sends to in turn, as in an alltoall.")
        @Default("0")
        @Range(min = 0, max = 10)
        double congestion) {

    @Doc("A link in one direction.")
    public record Link(
            @Doc("Its rate in one direction.") Bandwidth bandwidth,

            @Doc("The delay of one hop, with the switch that follows it.")
            Time latency) {}
}
