package dev.dryrack.cluster.hardware;

import dev.dryrack.cluster.collective.Operation;
import dev.dryrack.schema.Default;
import dev.dryrack.schema.Doc;
import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.schema.Range;
import dev.dryrack.units.Bandwidth;
import dev.dryrack.units.ByteSize;
import dev.dryrack.units.Frequency;
import dev.dryrack.units.Time;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Doc("Pipelined cores that combine vectors as they pass through the network.")
public record OffloadUnit(
        @Doc("How the cores are joined: one in each node as a binomial tree, a star or a line; or one in each switch.")
        @Default("binomial")
        Tree tree,

        @Doc("The processor's time to hand an operation to the hardware, and again to take a result back.")
        Time handOver,

        @Doc("How fast data moves between a node's memory and the hardware.")
        Bandwidth hostBandwidth,

        @Doc("A core's clock.") Frequency clock,

        @Doc("What a core takes in each cycle, from all its inputs together.") @Range(min = 1)
        ByteSize width,

        @Doc(value = "The cycles from a core's input to its output.", unit = "cycles") @Range(min = 0, max = 100_000)
        int pipelineStages,

        @Doc("The buffer on each input.") @Range(min = 16) ByteSize buffer,

        @Doc(
                "The most that a core stores before it combines and passes it on. If left out, the quickest size of which two fit the buffer.")
        @Range(min = 8)
        @Nullable
        ByteSize chunk) {

    /** What a spec has as its algorithm to use the unit. */
    public static final String ALGORITHM = "offload";

    public static final List<Operation> OPERATIONS = List.of(Operation.REDUCE, Operation.ALLREDUCE, Operation.BARRIER);

    public OffloadUnit {
        if (chunk != null && chunk.bytes() > buffer.bytes()) {
            throw new InvalidInputException("/chunk", "expected a chunk that fits the buffer of " + buffer);
        }
    }

    /** The sizes that the unit may cut a vector into. */
    public List<Double> chunkSizes() {
        if (chunk != null) {
            return List.of((double) chunk.bytes());
        }
        List<Double> sizes = new ArrayList<>(List.of(buffer.bytes() / 2.0));
        for (long size = Long.highestOneBit(buffer.bytes() / 2); size >= 8; size /= 2) {
            sizes.add((double) size);
        }
        return sizes;
    }

    public enum Tree {
        BINOMIAL,
        STAR,
        LINEAR,
        SWITCHES
    }
}
