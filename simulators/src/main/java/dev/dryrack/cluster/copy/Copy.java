package dev.dryrack.cluster.copy;

import dev.dryrack.cluster.fabric.Fabric;
import dev.dryrack.cluster.fabric.Path;
import dev.dryrack.engine.Route;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The way from one memory to another: one leg, or a pipeline of several through which the bytes go in chunks. It
 * serves any two nodes that stand to each other as its own do.
 *
 * @param path never {@code AUTO}
 */
public record Copy(CopyPath path, List<Leg> legs, double chunkBytes) {
    /** Stands for a host's entry where an end is a node of the job. */
    static final int OWN_PLACE = -1;

    /** Over the network, from port to port. A remote host's end is the place at which its link enters. */
    public record Crossing(int fromPort, int toPort, int fromEntry, int toEntry) {}

    /**
     * A move from one memory to the next. It takes one chunk at a time.
     *
     * @param leaving its links in the source's node
     * @param entering those in the destination's
     * @param overhead what each chunk costs before it moves, in microseconds
     */
    public record Leg(String name, Path leaving, @Nullable Crossing crossing, Path entering, double overhead) {
        /** Appends its links, and gives how many of the network's a packet crosses. */
        public int lay(Fabric fabric, int fromNode, int toNode, long connection, Route route) {
            int hops = 0;
            boolean fromHost = crossing != null && crossing.fromEntry != OWN_PLACE;
            boolean toHost = crossing != null && crossing.toEntry != OWN_PLACE;
            leaving.addTo(route, fromHost ? 0 : fromNode);
            if (crossing != null) {
                int from = fromHost ? crossing.fromEntry : fabric.placeOf(fromNode);
                int to = toHost ? crossing.toEntry : fabric.placeOf(toNode);
                hops = fabric.connect(from, crossing.fromPort, to, crossing.toPort, connection, route);
            }
            entering.addTo(route, toHost ? 0 : toNode);
            return hops;
        }

        /** Without the network's hops. */
        public double latency() {
            return leaving.latency() + entering.latency();
        }

        /** That of its narrowest link. */
        public double rate(Fabric fabric) {
            return IntStream.concat(Arrays.stream(leaving.links()), Arrays.stream(entering.links()))
                    .mapToDouble(fabric::rate)
                    .reduce(crossing == null ? Double.POSITIVE_INFINITY : fabric.linkRate(), Math::min);
        }
    }

    public double chunks(double bytes) {
        return legs.size() == 1 ? 1 : Math.max(1, Math.ceil(bytes / chunkBytes));
    }
}
