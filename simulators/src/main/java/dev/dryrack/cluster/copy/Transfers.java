package dev.dryrack.cluster.copy;

import static java.util.Objects.requireNonNull;

import dev.dryrack.cluster.hardware.Link;
import dev.dryrack.cluster.hardware.Way;
import dev.dryrack.engine.ChromeTrace;
import dev.dryrack.engine.Engine;
import dev.dryrack.engine.Route;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Transfers that start together on the engine, which learns of each link when it is first used. */
public final class Transfers {
    /**
     * @param time until the last has arrived, in microseconds
     * @param loads the links, the busiest first
     */
    public record Result(double time, List<Load> loads) {
        public Load busiest() {
            return loads.get(0);
        }
    }

    /** @param busyTime what the link needs for the bytes that it carried */
    public record Load(Link link, double busyTime) {}

    private final Engine engine = new Engine();
    private final Map<String, Integer> numbers = new HashMap<>();
    private final List<Link> links = new ArrayList<>();
    private final @Nullable ChromeTrace trace;

    public Transfers() {
        this(null);
    }

    public Transfers(@Nullable ChromeTrace trace) {
        this.trace = trace;
    }

    /** A stream that flows through all its links at once, with no latency. */
    public Transfers add(Way way, double bytes) {
        engine.transfer(route(way), bytes, 0, () -> {});
        return this;
    }

    public Transfers add(Copy copy) {
        Stage first = null;
        for (int leg = copy.legs().size() - 1; leg >= 0; leg--) {
            first = new Stage(copy, copy.legs().get(leg), first);
        }
        for (int batch = 0; batch < copy.batches(); batch++) {
            requireNonNull(first).offer();
        }
        return this;
    }

    public Result run() {
        return run(() -> {});
    }

    /** @param checkpoint called every few thousand events; it may throw to abandon the run */
    public Result run(Runnable checkpoint) {
        double time = engine.run(checkpoint);
        return new Result(
                time,
                IntStream.range(0, links.size())
                        .mapToObj(link -> new Load(links.get(link), engine.busyTime(link)))
                        // Rounded, so that of equally busy links the first on the way is named.
                        .sorted(Comparator.comparingDouble(load -> (float) -load.busyTime()))
                        .toList());
    }

    private Route route(Way way) {
        Route route = new Route();
        for (Link link : way.links()) {
            route.add(numbers.computeIfAbsent(link.name(), name -> {
                links.add(link);
                return engine.addLink(link.rate());
            }));
        }
        return route;
    }

    /** One leg of a copy at work. It is free for the next chunk while the last is still in flight. */
    private final class Stage {
        private final Copy copy;
        private final Copy.Leg leg;
        private final Route route;
        private final @Nullable Stage next;
        private int offered;
        private int moved;

        Stage(Copy copy, Copy.Leg leg, @Nullable Stage next) {
            this.copy = copy;
            this.leg = leg;
            this.next = next;
            route = route(leg.way());
        }

        void offer() {
            if (offered++ == moved) {
                move();
            }
        }

        private void move() {
            double start = engine.now();
            double overhead = leg.overhead() * copy.chunks() / copy.batches();
            engine.transfer(route, copy.bytes() / copy.batches(), overhead, () -> {
                if (trace != null) {
                    trace.span(copy.name(), leg.name(), "chunk " + moved, start, engine.now());
                }
                engine.timer(leg.way().latency(), next == null ? () -> {} : next::offer);
                if (++moved < offered) {
                    move();
                }
            });
        }
    }
}
