package dev.dryrack.cluster.collective;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Ranks as a periodic grid. The first dimension changes fastest with the rank, as on a torus. */
public final class Grid {
    private final int[] sizes;
    private final int[] strides;

    public Grid(List<Integer> sizes) {
        this.sizes = sizes.stream().mapToInt(size -> size).toArray();
        strides = new int[sizes.size() + 1];
        Arrays.setAll(strides, axis -> axis == 0 ? 1 : strides[axis - 1] * this.sizes[axis - 1]);
    }

    /** Three dimensions, as near to a cube as the number allows, which makes the halos smallest. */
    public static Grid cube(int ranks) {
        List<Integer> best = List.of(ranks, 1, 1);
        for (int z = 1; z * z * z <= ranks; z++) {
            for (int y = z; z * y * y <= ranks; y++) {
                int x = ranks / (y * z);
                if (x * y * z == ranks && x + y + z < best.get(0) + best.get(1) + best.get(2)) {
                    best = List.of(x, y, z);
                }
            }
        }
        return new Grid(best);
    }

    public List<Integer> sizes() {
        return Arrays.stream(sizes).boxed().toList();
    }

    public int dimensions() {
        return sizes.length;
    }

    public int size(int axis) {
        return sizes[axis];
    }

    public int ranks() {
        return strides[sizes.length];
    }

    /** @param step 1 or -1 */
    int neighbour(int rank, int axis, int step) {
        int here = rank / strides[axis] % sizes[axis];
        return rank + (Math.floorMod(here + step, sizes[axis]) - here) * strides[axis];
    }

    /** The ranks of each line, plane or block that spans these dimensions. */
    public List<int[]> groups(Collection<Integer> along) {
        int[] members = offsets(along::contains);
        return Arrays.stream(offsets(axis -> !along.contains(axis)))
                .mapToObj(first ->
                        Arrays.stream(members).map(offset -> first + offset).toArray())
                .toList();
    }

    /** The ranks that differ from rank 0 only in some dimensions, in order. */
    private int[] offsets(IntPredicate axes) {
        int[] offsets = {0};
        for (int axis : IntStream.range(0, sizes.length).filter(axes).toArray()) {
            int[] before = offsets;
            offsets = new int[before.length * sizes[axis]];
            Arrays.setAll(offsets, i -> before[i % before.length] + i / before.length * strides[axis]);
        }
        return offsets;
    }

    /** All ranks exchanging with both neighbours at once, so many bytes in each dimension that has a number. */
    public Schedule halo(int ranksPerNode, Map<Integer, Double> bytesByAxis) {
        int[] axes = bytesByAxis.keySet().stream()
                .mapToInt(axis -> axis)
                .filter(axis -> sizes[axis] > 1)
                .sorted()
                .toArray();
        Halo halo = new Halo(
                this,
                axes,
                Arrays.stream(axes)
                        .mapToDouble(axis -> requireNonNull(bytesByAxis.get(axis)))
                        .toArray());
        Phase phase = new Phase("halo", Group.world(ranks()), halo, Payload.whole(1), Phase.Action.KEEP);
        return new Schedule(ranks() / ranksPerNode, ranksPerNode, List.of(phase));
    }
}
