package dev.dryrack.cluster.fabric;

import dev.dryrack.engine.Route;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;

/** The bytes on each link of a fabric. They are listed and cleared in the time that it took to add them. */
public final class Loads {
    /** @param busyTime what the link needs for its bytes, in microseconds */
    public record Load(Link link, double busyTime) {}

    /** Links this close are equally busy, and the one that was loaded first is named. */
    private static final double EQUAL = 1 + 1e-7;

    private final Fabric fabric;
    private final Pages bytes = new Pages();
    private int[] loaded = new int[16];
    private int size;

    public Loads(Fabric fabric) {
        this.fabric = fabric;
    }

    public void add(int link, double amount) {
        if (amount > 0 && bytes.add(link, amount) == 0) {
            if (size == loaded.length) {
                loaded = Arrays.copyOf(loaded, 2 * size);
            }
            loaded[size++] = link;
        }
    }

    public void add(Route route, double amount) {
        for (int hop = 0; hop < route.hops(); hop++) {
            add(route.link(hop), amount * route.weight(hop));
        }
    }

    public void add(Path path, int node, double amount) {
        for (int link : path.links()) {
            add(link + node, amount);
        }
    }

    public Loads add(Loads other, double times) {
        for (int i = 0; i < other.size; i++) {
            add(other.loaded[i], other.bytes.get(other.loaded[i]) * times);
        }
        return this;
    }

    public void clear() {
        for (int i = 0; i < size; i++) {
            bytes.set(loaded[i], 0);
        }
        size = 0;
    }

    public double busyTime(int link) {
        return bytes.get(link) / fabric.rate(link);
    }

    /** What the busiest link of a route needs. */
    public double busyTime(Route route) {
        double longest = 0;
        for (int hop = 0; hop < route.hops(); hop++) {
            double time = busyTime(route.link(hop));
            longest = time > longest ? time : longest;
        }
        return longest;
    }

    /** What the busiest link needs, which no schedule of these bytes can beat. */
    public double busyTime() {
        int link = busiestId(any -> true);
        return link < 0 ? 0 : busyTime(link);
    }

    public Optional<Load> busiest() {
        return busiest(any -> true);
    }

    public Optional<Load> busiest(IntPredicate among) {
        int link = busiestId(among);
        return link < 0 ? Optional.empty() : Optional.of(load(link));
    }

    /** All links, the busiest first. */
    public List<Load> list() {
        return Arrays.stream(loaded, 0, size)
                .mapToObj(this::load)
                .sorted(Comparator.comparingDouble(load -> (float) -load.busyTime()))
                .toList();
    }

    /** The bytes on the busiest link. */
    double peakBytes() {
        int link = busiestId(any -> true);
        return link < 0 ? 0 : bytes.get(link);
    }

    /** One route over all these links, each weighted by its bytes over {@link #peakBytes}. */
    Route asRoute() {
        double peak = peakBytes();
        Route route = new Route();
        for (int i = 0; i < size; i++) {
            route.add(loaded[i], bytes.get(loaded[i]) / peak);
        }
        return route;
    }

    private Load load(int link) {
        return new Load(fabric.link(link), busyTime(link));
    }

    private int busiestId(IntPredicate among) {
        int busiest = -1;
        double longest = 0;
        for (int i = 0; i < size; i++) {
            double time = busyTime(loaded[i]);
            if (time > longest * EQUAL && among.test(loaded[i])) {
                busiest = loaded[i];
                longest = time;
            }
        }
        return busiest;
    }
}
