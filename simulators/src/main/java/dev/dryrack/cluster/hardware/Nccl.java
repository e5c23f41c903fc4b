package dev.dryrack.cluster.hardware;

import dev.dryrack.schema.Default;
import dev.dryrack.schema.Doc;
import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.schema.Names;
import dev.dryrack.schema.Range;
import dev.dryrack.units.Bandwidth;
import dev.dryrack.units.ByteSize;
import dev.dryrack.units.Time;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

@Doc("What NCCL's kernels cost on this machine's GPUs.")
public record Nccl(
        @Doc("The most channels within one node. Each is a thread block that takes a slice of the data.")
        @Range(min = 1, max = 64)
        int channels,

        @Doc("The most channels of a collective that spans nodes.") @Range(min = 1, max = 64)
        int networkChannels,

        @Doc("One more channel joins for each so many bytes in a step.") @Range(min = 1)
        ByteSize channelBytes,

        @Doc("How fast one channel copies within its GPU, as the last step of a ring does.")
        Bandwidth copyBandwidth,

        @Doc("What a kernel's stores get of NVLink, over what a copy engine gets.") @Range(min = 0.01, max = 1)
        double nvlinkEfficiency,

        @Doc("The same for PCIe.") @Range(min = 0.01, max = 1)
        double pcieEfficiency,

        @Doc("The same for PCIe where one kernel stores to host memory and another loads from it.")
        @Default("0.56")
        @Range(min = 0.01, max = 1)
        double hostEfficiency,

        @Doc(
                "Whether over two GPUs write to each other through root complexes, as with NCCL_P2P_LEVEL=SYS. Otherwise only those below one PCIe switch do, and the rest go through host memory.")
        @Default("false")
        boolean peerThroughRoots,

        @Doc("What is left of the links' rates in a tree, whose branches wait for each other.")
        @Range(min = 0.01, max = 1)
        double treeEfficiency,

        @Doc("What is left of that within a node, where a GPU reduces up the chain while it broadcasts down.")
        @Range(min = 0.01, max = 1)
        double chainEfficiency,

        @Doc("The LL protocol: a flag beside every 4 bytes, and no fences.")
        Protocol ll,

        @Doc("The LL128 protocol: a flag in every 128 bytes. It is used only over NVLink and GPUDirect RDMA.") @Nullable
        Protocol ll128,

        @Doc("The Simple protocol: whole chunks, each followed by a fence.")
        Protocol simple,

        @Doc("Reducing in the NVSwitches, where they can.") @Nullable
        Nvls nvls,

        @Doc("Sends and receives, of which alltoall and sendrecv are made.")
        PointToPoint pointToPoint,

        @Doc("Whether one thread launches the kernels of all a node's GPUs, as with nccl-tests -g 8.") @Default("false")
        boolean oneThread,

        @Doc("That thread's time for each GPU. It sets a floor under the time of a collective.") @Default("4.4 us")
        Time launch,

        @Doc("Its release, such as 2.29. From that one on, a peer on another node gets enough channels to fill a port.")
        @Default("2.28")
        String version) {

    private static final Pattern VERSION = Pattern.compile("(\\d{1,3})\\.(\\d{1,3})(?:\\.\\d{1,3})?");

    /** NCCL_P2P_PER_CHANNEL_NET_BW, in bytes a microsecond. */
    private static final double PORT_RATE_A_CHANNEL = 14_000;

    public Nccl {
        if (!VERSION.matcher(version).matches()) {
            throw new InvalidInputException(
                    "/version", "expected a release such as \"2.29\", not " + Names.quote(version));
        }
    }

    /** Whether this release, which may have a suffix, gives channels by a port's rate and not by the communicator's size. */
    public static boolean fillsPorts(String version) {
        Matcher parts = VERSION.matcher(version);
        return parts.lookingAt() && 1000 * Integer.parseInt(parts.group(1)) + Integer.parseInt(parts.group(2)) >= 2029;
    }

    /** Up to 2.28 two, or one where a channel would otherwise serve more than four peers. */
    public int channelsToRemotePeer(int ranks, double portRate) {
        if (fillsPorts(version)) {
            return Math.min(peerChannels(), (int) Math.ceil(portRate / PORT_RATE_A_CHANNEL));
        }
        return 2 * ranks <= 4 * peerChannels() ? 2 : 1;
    }

    /** The channels that sends and receives share out among the peers: a power of two. */
    public int peerChannels() {
        return Integer.highestOneBit(2 * channels - 1);
    }

    @Doc("A way to pass data from one GPU's kernel to the next.")
    public record Protocol(
            @Doc("Launching the kernel and setting up its channels.")
            Time start,

            @Doc("One hop by NVLink.") Time nvlinkHop,
            @Doc("One hop by PCIe.") Time pcieHop,

            @Doc("What the proxy thread adds to a hop between nodes, besides the cards and links.")
            Time networkHop,

            @Doc("The share of the bytes on a link that are data.") @Range(min = 0.01, max = 1)
            double efficiency,

            @Doc("The most data that one channel sends.") Bandwidth channelBandwidth,

            @Doc("The largest chunk: one slot of a channel's buffer.") @Range(min = 128)
            ByteSize chunk,

            @Doc("A channel's time between two chunks.") Time chunkOverhead) {}

    @Doc("NVLink SHARP.")
    public record Nvls(
            @Doc("Launching the kernel, and the trips to the switches and back.")
            Time start,

            @Doc("What reducing loads and multicast stores get of NVLink, over what a copy engine gets.")
            @Range(min = 0.01, max = 1)
            double efficiency,

            @Doc("A channel's time between two chunks.") Time chunkOverhead) {}

    @Doc("Sends and receives.")
    public record PointToPoint(
            @Doc("What a group of them adds to the protocol's start.")
            Time start,

            @Doc("One more channel joins for each so many bytes to one peer.") @Range(min = 1)
            ByteSize channelBytes,

            @Doc("A peer gets more than its share of the channels once each has this much to send it.")
            @Default("16 MiB")
            @Range(min = 1)
            ByteSize partBytes,

            @Doc("How fast one channel copies a rank's own block.")
            Bandwidth copyBandwidth,

            @Doc("The most that two channels send to a peer on another node.")
            Bandwidth peerBandwidth) {}
}
