package dev.dryrack.openvx.kernel;

import java.util.List;

/**
 * Data of the graph that is no image. It lives in DDR.
 *
 * @param shape the items along each dimension, as they are timed
 * @param assumed whether that is a guess, since the pixels decide the real number and the time may not depend on them
 */
public record GraphList(String name, ListKind kind, List<Integer> shape, boolean assumed) implements GraphData {
    public enum ListKind {
        KEYPOINTS,
        TENSOR,
        OTHER
    }

    public static GraphList keypoints(String name, int count) {
        return new GraphList(name, ListKind.KEYPOINTS, List.of(count), false);
    }

    static GraphList tensor(String name, Integer... shape) {
        return new GraphList(name, ListKind.TENSOR, List.of(shape), false);
    }

    static GraphList other(String name) {
        return new GraphList(name, ListKind.OTHER, List.of(), false);
    }

    public long items() {
        return shape.stream().mapToLong(length -> length).reduce(1, (a, b) -> a * b);
    }

    GraphList named(String other) {
        return new GraphList(other, kind, shape, assumed);
    }
}
