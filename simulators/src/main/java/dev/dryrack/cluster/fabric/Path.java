package dev.dryrack.cluster.fabric;

import dev.dryrack.engine.Route;
import java.util.Arrays;

/**
 * Links within a node, from one memory to another. All nodes are alike, so a path serves any of them.
 *
 * @param links their ids in node 0
 * @param latency in microseconds
 */
public record Path(int[] links, double latency) {
    public static final Path NONE = new Path(new int[0], 0);

    public Path then(Path next) {
        int[] joined = Arrays.copyOf(links, links.length + next.links.length);
        System.arraycopy(next.links, 0, joined, links.length, next.links.length);
        return new Path(joined, latency + next.latency);
    }

    public Path delayed(double microseconds) {
        return new Path(links, latency + microseconds);
    }

    public void addTo(Route route, int node) {
        for (int link : links) {
            route.add(link + node);
        }
    }
}
