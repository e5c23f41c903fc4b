package dev.dryrack.job;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** Thins a large job's points to what a chart can show. */
public final class Sampling {
    private Sampling() {}

    /**
     * At most {@code count} of the positions below {@code size}, in order, with both ends. A quarter of them crowd
     * towards the start, which a log axis stretches.
     */
    public static int[] positions(int size, int count) {
        if (size <= count) {
            return IntStream.range(0, size).toArray();
        }
        int crowded = count / 4;
        int even = count - crowded;
        return IntStream.concat(
                        IntStream.range(0, even).map(i -> (int) ((long) i * (size - 1) / Math.max(1, even - 1))),
                        IntStream.range(0, crowded).map(i -> (int) Math.pow(size - 1, (double) i / crowded)))
                .distinct()
                .sorted()
                .toArray();
    }

    /**
     * The indices of at most {@code count} points that still form a whole grid. Short axes are kept whole, and the long
     * ones share what is left.
     */
    public static int[] grid(List<Integer> axisSizes, int count) {
        int[] kept = new int[axisSizes.size()];
        double left = count;
        List<Integer> shortestFirst = IntStream.range(0, kept.length)
                .boxed()
                .sorted(Comparator.comparing(axisSizes::get))
                .toList();
        for (int done = 0; done < kept.length; done++) {
            int axis = shortestFirst.get(done);
            int share = (int) (Math.pow(left, 1.0 / (kept.length - done)) + 1e-9);
            kept[axis] = Math.max(1, Math.min(axisSizes.get(axis), share));
            left /= kept[axis];
        }
        int[] indices = {0};
        for (int axis = 0; axis < kept.length; axis++) {
            int size = axisSizes.get(axis);
            int[] along = positions(size, kept[axis]);
            indices = Arrays.stream(indices)
                    .flatMap(outer -> Arrays.stream(along).map(inner -> outer * size + inner))
                    .toArray();
        }
        return indices;
    }

    /** The items at those {@linkplain #positions positions}. */
    public static <T> List<T> of(List<T> all, int count) {
        return Arrays.stream(positions(all.size(), count)).mapToObj(all::get).toList();
    }
}
