package dev.dryrack.cluster.application;

import dev.dryrack.cluster.collective.Operation;
import dev.dryrack.cluster.hardware.Gpu;
import dev.dryrack.kind.Metric;
import java.util.List;

/** What each node does in one step of an application, or in one search. */
interface Skeleton {
    List<Phase> phases();

    /** What a node's accelerator must be given before the first step. */
    double inputBytes();

    /** The application's own measure of speed. */
    Metric rate();

    /** That rate, if a step took one microsecond. */
    double perMicrosecond();

    /**
     * A kernel, and then an exchange.
     *
     * @param meanwhile a second kernel that runs during the exchange
     */
    record Phase(String name, Kernel first, Exchange exchange, Kernel meanwhile) {
        Phase(String name, Kernel first, Exchange exchange) {
            this(name, first, exchange, Kernel.NONE);
        }
    }

    /** Work for an accelerator, whose memory or arithmetic sets its time. */
    record Kernel(double bytes, double operations) {
        static final Kernel NONE = new Kernel(0, 0);

        double time(Gpu gpu, double workFactor) {
            double roofline =
                    Math.max(bytes / gpu.memoryBandwidth().bytesPerMicrosecond(), operations / gpu.throughput() / 1e3);
            return roofline == 0 ? 0 : gpu.start().microseconds() + workFactor * roofline;
        }
    }

    sealed interface Exchange {}

    /** Each node sends to both its neighbours along some axes of the grid, so many bytes for each axis. */
    record Halo(Grid grid, List<Double> bytes) implements Exchange {}

    record Collective(Operation operation, double bytes) implements Exchange {}
}
