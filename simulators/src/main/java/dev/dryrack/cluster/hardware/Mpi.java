package dev.dryrack.cluster.hardware;

import dev.dryrack.schema.Default;
import dev.dryrack.schema.Doc;
import dev.dryrack.schema.Range;
import dev.dryrack.units.Bandwidth;
import dev.dryrack.units.ByteSize;
import dev.dryrack.units.Time;
import org.jspecify.annotations.Nullable;

@Doc("What the MPI library adds to the hardware's costs.")
public record Mpi(
        @Doc("Whose rules choose the algorithms, where none of the machine's own fits.") @Nullable
        MpiLibrary library,

        @Doc("Entering and leaving a collective, once a call.") @Default("0 us")
        Time callOverhead,

        @Doc("Packing one block into a message with others and unpacking it, as Bruck's alltoall does.")
        @Default("0 us")
        Time blockOverhead,

        @Doc("Messages between nodes.") Transport network,

        @Doc("Messages within a node. Free of software cost if left out.") @Nullable
        Transport sharedMemory,

        @Doc("What it costs when a node's ranks have more partners than their card keeps track of.") @Nullable
        ConnectionCache connectionCache) {

    /** Posting a request and polling for it remain. No memory is registered on the way, and there is no limit of the library's own. */
    Mpi bareVerbs() {
        Transport bare = new Transport(
                network.sendOverhead, network.receiveOverhead, network.eagerLimit, false, new Time(0), null);
        return new Mpi(library, callOverhead, blockOverhead, bare, sharedMemory, connectionCache);
    }

    @Doc("A port holds the state of so many connections, and fetches that of any other from memory.")
    public record ConnectionCache(
            @Doc("How many pairs of ranks it holds.") @Range(min = 1)
            int connections,

            @Doc("How long a message of any other pair holds the port.")
            Time missTime) {

        /** The mean for one message, when the port's ranks go round this many connections. */
        public double timePerMessage(double inUse) {
            return inUse <= connections ? 0 : (1 - connections / inUse) * missTime.microseconds();
        }
    }

    @Doc("One way to carry messages.")
    public record Transport(
            @Doc("The sender's processor time for a message.")
            Time sendOverhead,

            @Doc("The receiver's processor time for a message.")
            Time receiveOverhead,

            @Doc("Up to this size a message is sent at once, and costs one more copy. A larger one waits for its "
                    + "receiver, and for a round trip.")
            ByteSize eagerLimit,

            @Doc(
                    "Whether a larger message's request carries its first eagerLimit bytes, which then cost that copy too.")
            @Default("false")
            boolean eagerHead,

            @Doc("What a larger message costs besides that round trip, as for registering memory.") @Default("0 us")
            Time rendezvousOverhead,

            @Doc("The most that one rank moves, where software holds it below the hardware's rate.") @Nullable
            Bandwidth bandwidth) {}
}
