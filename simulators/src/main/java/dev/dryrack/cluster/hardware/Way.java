package dev.dryrack.cluster.hardware;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/**
 * The links from one memory to another.
 *
 * @param latency in microseconds
 */
public record Way(List<Link> links, double latency) {
    public static final Way NONE = new Way(List.of(), 0);

    public Way then(Way next) {
        List<Link> joined = new ArrayList<>(links);
        joined.addAll(next.links);
        return new Way(joined, latency + next.latency);
    }

    public Way through(String name, double rate, String pointer) {
        return then(new Way(List.of(new Link(name, rate, pointer)), 0));
    }

    public Way delayed(double microseconds) {
        return new Way(links, latency + microseconds);
    }

    public Link narrowest() {
        return Collections.min(links, Comparator.comparingDouble(Link::rate));
    }
}
