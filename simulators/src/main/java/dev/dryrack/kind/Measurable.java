package dev.dryrack.kind;

import java.util.List;
import java.util.Set;
import tools.jackson.databind.node.ObjectNode;

/**
 * A kind whose jobs can also run on a worker's real device. Its spec has the fields {@code target}, a {@link Target},
 * and {@code device}, which may name a model.
 */
public interface Measurable<S> {
    enum Target {
        SIMULATOR,
        DEVICE
    }

    /** A worker's device, ready to run. */
    interface Bench {
        RealDevice device();

        /**
         * Runs a spec, checks its output, and gives the microseconds of each repeat.
         *
         * @throws InvalidInputException if the device refuses it or gets it wrong
         */
        List<Double> time(ObjectNode spec);
    }

    Class<S> specType();

    /** @throws InvalidInputException with the device's limit, if the spec asks for more than the device has */
    void requireRunnable(RealDevice device, S spec);

    /** The {@linkplain Capability#privileges privileges} that a worker needs to run this spec. */
    default Set<String> privileges(S spec) {
        return Set.of();
    }

    Outcome measure(Bench bench, S spec);
}
