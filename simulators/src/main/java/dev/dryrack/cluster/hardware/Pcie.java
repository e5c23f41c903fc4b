package dev.dryrack.cluster.hardware;

import static java.util.Objects.requireNonNullElse;

import dev.dryrack.schema.Doc;
import dev.dryrack.schema.Range;
import dev.dryrack.units.ByteSize;
import dev.dryrack.units.Time;
import org.jspecify.annotations.Nullable;

@Doc("A PCIe link.")
public record Pcie(
        @Doc("Its generation.") @Range(min = 1, max = 6) int generation,
        @Doc("Its lanes.") @Range(min = 1, max = 32) int lanes,

        @Doc("The data in a packet.") @Range(min = 16, max = 4096)
        ByteSize payload,

        @Doc("The delay of one link, with the switch that follows it.")
        Time latency) {

    /** Framing, link layer and the header of a write with a 64-bit address. */
    private static final double PACKET_OVERHEAD = 8 + 4 + 12;

    /** The link of a device that may fall short of this one. */
    public Pcie limitedTo(Server.@Nullable Device device) {
        return device == null
                ? this
                : new Pcie(
                        Math.min(generation, requireNonNullElse(device.generation(), generation)),
                        Math.min(lanes, requireNonNullElse(device.lanes(), lanes)),
                        payload,
                        latency);
    }

    /** Bytes of data a microsecond, in one direction. */
    public double rate() {
        double megatransfers = generation < 3 ? 2500.0 * generation : 1000.0 * (1 << generation);
        double encoding = generation < 3 ? 8.0 / 10 : generation < 6 ? 128.0 / 130 : 242.0 / 256;
        double data = (double) payload.bytes();
        return lanes * megatransfers / 8 * encoding * data / (data + PACKET_OVERHEAD);
    }
}
