package dev.dryrack.cluster.training;

import dev.dryrack.cluster.collective.Operation;
import java.util.ArrayList;
import java.util.List;

/** What one GPU does in a forward or a backward pass over some layers, for one micro-batch. Times are in microseconds. */
final class PassCost {
    /**
     * Calls of a collective within the pass.
     *
     * @param bytes as nccl-tests counts them
     * @param cover the computing that may run beside one call
     * @param hideable the share of a call that it can hide: the first piece of a pipeline has nothing beside it
     */
    record Traffic(Parallelism among, Operation operation, double bytes, double calls, double cover, double hideable) {
        Traffic times(double factor) {
            return new Traffic(among, operation, bytes, calls * factor, cover, hideable);
        }
    }

    final List<Traffic> traffic = new ArrayList<>();
    double products;
    double attention;
    double elementwise;

    /** While the GPU waits for the host to learn a result. */
    double stalls;

    /** What the host has to launch. */
    double operators;

    double kernels() {
        return products + attention + elementwise;
    }

    PassCost add(PassCost other, double times) {
        products += times * other.products;
        attention += times * other.attention;
        elementwise += times * other.elementwise;
        stalls += times * other.stalls;
        operators += times * other.operators;
        if (times > 0) {
            other.traffic.forEach(each -> traffic.add(each.times(times)));
        }
        return this;
    }
}
