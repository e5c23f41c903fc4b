package dev.dryrack.cluster.hardware;

import dev.dryrack.schema.Default;
import dev.dryrack.schema.Doc;
import dev.dryrack.schema.Range;
import dev.dryrack.units.Bandwidth;
import dev.dryrack.units.ByteSize;
import dev.dryrack.units.Time;
import org.jspecify.annotations.Nullable;

@Doc("A node's processors, as its devices see them.")
public record Host(
        @Doc("What one socket's memory gives devices, reads and writes together.")
        Bandwidth memoryBandwidth,

        @Doc("Between two sockets, in one direction.") Bandwidth socketLink,

        @Doc("The most that peer traffic gets between two sockets, where that is less.") @Nullable
        Bandwidth peerAcrossSockets,

        @Doc("The share of a link's rate that is left when a root complex cuts peer traffic into small packets.")
        @Default("1")
        @Range(min = 0.001, max = 1)
        double peerEfficiency,

        @Doc("The share of that which is left with ACS on.") @Default("0.5") @Range(min = 0.001, max = 1)
        double acsEfficiency,

        @Doc("The share of any traffic's rate through a root complex that is left with the IOMMU on.")
        @Default("0.7")
        @Range(min = 0.001, max = 1)
        double iommuEfficiency,

        @Doc("How copies are staged through host memory.") Staging staging,

        @Doc("The kernel's network stack, for transport tcp.") @Default("{}")
        Tcp tcp) {

    @Doc("A pipeline of chunks through a buffer in host memory.")
    public record Staging(
            @Doc("The largest chunk.") @Range(min = 64) ByteSize chunk,

            @Doc("Starting one chunk's copy into or out of a GPU, and waiting for its end.")
            Time overhead,

            @Doc("What staged traffic gets from both directions of a link together, over the rate of one: "
                    + "1 if they take turns, and 2 if they overlap fully.")
            @Range(min = 1, max = 2)
            double duplex) {}

    @Doc("TCP between two nodes.")
    public record Tcp(
            @Doc("What all of a node's connections send together.") @Default("1.8 GB/s")
            Bandwidth bandwidth,

            @Doc("What it adds to a message's latency.") @Default("22 us")
            Time latency) {}
}
