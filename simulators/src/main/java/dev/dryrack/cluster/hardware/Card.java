package dev.dryrack.cluster.hardware;

import dev.dryrack.schema.Default;
import dev.dryrack.schema.Doc;
import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.schema.Range;
import dev.dryrack.units.Bandwidth;
import dev.dryrack.units.ByteSize;
import dev.dryrack.units.Time;
import org.jspecify.annotations.Nullable;

@Doc("A network card.")
public record Card(
        @Doc("From asking for an RDMA transfer until the other end knows of it, less the links' latencies.")
        Time latency,

        @Doc("The share of a port's rate that packets leave for data.") @Range(min = 0.01, max = 1)
        double efficiency,

        @Doc("What the transport efa adds to that: its reliable datagrams, and libfabric.") @Default("20 us")
        Time efaLatency,

        @Doc(
                "Whether its writes arrive in order. If not, no flag can vouch for data, and NCCL has only its Simple protocol between nodes.")
        @Default("true")
        boolean ordersWrites,

        @Doc("A second engine, which sends small messages with no set-up.") @Nullable
        SmallMessages smallMessages,

        @Doc("How it reads what it sends, where that is slower than its PCIe link.") @Nullable
        Reader reader,

        @Doc("A soft processor that handles each packet that arrives.") @Nullable
        Receiver receiver) {

    /** That of the engine which takes a message of this size, in microseconds. */
    public double latencyFor(double bytes) {
        return smallMessages != null && bytes <= (double) smallMessages.limit().bytes()
                ? smallMessages.latency().microseconds()
                : latency.microseconds();
    }

    @Doc("An engine for small messages.")
    public record SmallMessages(
            @Doc("The largest message that it takes.") ByteSize limit,
            @Doc("In place of the card's latency.") Time latency,

            @Doc("How fast the processor writes a message into it.")
            Bandwidth bandwidth) {}

    public enum Protocol {
        PEER,
        BAR1
    }

    @Doc("The card's reading of host and GPU memory.")
    public record Reader(
            @Doc("From host memory.") Bandwidth host,

            @Doc("How it reads GPU memory: by the peer protocol, or as plain reads of the BAR1 aperture.")
            Protocol protocol,

            @Doc("What the GPU delivers by the peer protocol.")
            Bandwidth peer,

            @Doc("What the GPU delivers through BAR1.") Bandwidth bar1,
            @Doc("Until the GPU first answers a request.") Time firstAnswer,
            @Doc("The card's time to prepare a request.") Time request,

            @Doc("The prefetch window: how much one request asks for.") @Range(min = 64)
            ByteSize window) {

        /** The wait for an answer is paid once a window. */
        public double gpuRate() {
            double bytes = (double) window.bytes();
            double delivering = bytes / (protocol == Protocol.PEER ? peer : bar1).bytesPerMicrosecond();
            return bytes / (request.microseconds() + firstAnswer.microseconds() + delivering);
        }
    }

    @Doc("The soft processor on the receive path.")
    public record Receiver(
            @Doc("The data in a packet.") @Range(min = 16) ByteSize packet,

            @Doc("Its time to find a packet's buffer and translate its address.")
            Time perPacket,

            @Doc("Its further time for a packet to GPU memory, to move the window that it writes through.")
            Time windowSwitch) {

        public Receiver {
            if (perPacket.microseconds() <= 0) {
                throw new InvalidInputException("/perPacket", "expected a time above 0 s; or leave the receiver out");
            }
        }

        public double rate(boolean toGpu) {
            return (double) packet.bytes() / (perPacket.microseconds() + (toGpu ? windowSwitch.microseconds() : 0));
        }
    }
}
