package dev.dryrack.cluster.copy;

import dev.dryrack.schema.Default;
import dev.dryrack.schema.Doc;
import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.units.ByteSize;

@Doc("A copy between two memories, within a node or between nodes.")
public record CopySpec(
        @Doc("Where from: gpu0, host, node1/gpu0 and so on.")
        String source,

        @Doc("Where to. The same GPU twice is a copy within its memory.")
        String destination,

        @Doc("The size of the copy, in each direction.") ByteSize bytes,

        @Doc("peer goes straight between the devices, and staged through host memory. auto takes peer access "
                + "within a node if there is any, and the quicker path between nodes.")
        @Default("auto")
        CopyPath path,

        @Doc("both-ways starts the opposite copy at the same time.") @Default("one-way")
        Direction direction) {

    public enum Direction {
        ONE_WAY,
        BOTH_WAYS
    }

    public CopySpec {
        Endpoint from = Endpoint.parse(source, "/source");
        if (from.equals(Endpoint.parse(destination, "/destination")) && from.isHost()) {
            throw new InvalidInputException("/destination", "expected a GPU, or the host of another node");
        }
    }

    Endpoint from() {
        return Endpoint.parse(source, "/source");
    }

    Endpoint to() {
        return Endpoint.parse(destination, "/destination");
    }
}
