package dev.dryrack.cluster.hardware;

import dev.dryrack.schema.Default;
import dev.dryrack.schema.Doc;
import dev.dryrack.units.Bandwidth;
import dev.dryrack.units.ByteSize;
import dev.dryrack.units.Time;
import org.jspecify.annotations.Nullable;

@Doc("What the MPI library adds to the hardware's costs.")
public record Mpi(
        @Doc("Entering and leaving a collective, once a call.") @Default("0 us")
        Time callOverhead,

        @Doc("Messages between nodes.") Transport network,

        @Doc("Messages within a node. Free of software cost if left out.") @Nullable
        Transport sharedMemory) {

    /** Posting a request and polling for it remain. No memory is registered on the way, and there is no limit of the library's own. */
    Mpi bareVerbs() {
        return new Mpi(
                callOverhead,
                new Transport(network.sendOverhead, network.receiveOverhead, network.eagerLimit, new Time(0), null),
                sharedMemory);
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

            @Doc("What a larger message costs besides that round trip, as for registering memory.") @Default("0 us")
            Time rendezvousOverhead,

            @Doc("The most that one rank moves, where software holds it below the hardware's rate.") @Nullable
            Bandwidth bandwidth) {}
}
