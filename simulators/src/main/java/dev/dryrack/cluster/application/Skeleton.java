package dev.dryrack.cluster.application;

import dev.dryrack.cluster.collective.Grid;
import dev.dryrack.cluster.collective.Operation;
import dev.dryrack.cluster.hardware.Gpu;
import dev.dryrack.kind.Metric;
import java.util.List;

/** What each node does in one step of an application, or in one search. */
interface Skeleton {
    int AXES = 3;

    List<Stage> stages();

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
    record Stage(String name, Roofline first, Traffic exchange, Roofline meanwhile) {
        Stage(String name, Roofline first, Traffic exchange) {
            this(name, first, exchange, Roofline.NONE);
        }
    }

    /** Work for an accelerator, whose memory or arithmetic sets its time. */
    record Roofline(double bytes, double operations) {
        static final Roofline NONE = new Roofline(0, 0);

        double time(Gpu gpu, double workFactor) {
            double roofline =
                    Math.max(bytes / gpu.memoryBandwidth().bytesPerMicrosecond(), operations / gpu.throughput() / 1e3);
            return roofline == 0 ? 0 : gpu.start().microseconds() + workFactor * roofline;
        }
    }

    sealed interface Traffic {}

    /** Each node sends to both its neighbours along some axes of the grid, so many bytes for each axis. */
    record Faces(Grid grid, List<Double> bytes) implements Traffic {}

    record Collective(Operation operation, double bytes) implements Traffic {}
}
