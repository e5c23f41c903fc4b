package dev.dryrack.cluster.nccl;

import dev.dryrack.cluster.fabric.ServerGraph;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** Finds orders in which a ring can visit some of a node's GPUs. An order counts them from 0, as they are given. */
final class Rings {
    /** The search gives up after this many steps, and keeps the rings that it has. */
    private static final int MAX_STEPS = 20_000;

    private final int gpus;
    private final int[][] unused;
    private final List<Integer> path = new ArrayList<>(List.of(0));
    private int steps;

    private Rings(ServerGraph graph, int[] numbers) {
        gpus = numbers.length;
        unused = new int[gpus][gpus];
        for (int a = 0; a < gpus; a++) {
            for (int b = 0; b < gpus; b++) {
                unused[a][b] = graph.bridgeLinks(numbers[a], numbers[b]);
            }
        }
    }

    /**
     * Where GPUs are joined directly, as many rings as the links hold, each run in both directions. Otherwise one ring
     * that goes from each GPU to its nearest. All carry equal shares of the data.
     */
    static List<List<Integer>> find(ServerGraph graph, int[] gpus) {
        Rings search = new Rings(graph, gpus);
        boolean bridged = gpus.length > 2
                && Arrays.stream(search.unused).flatMapToInt(Arrays::stream).sum() > 0;
        if (!bridged) {
            return List.of(nearestFirst(graph, gpus));
        }
        List<List<Integer>> rings = new ArrayList<>(search.isMesh() ? zigzags(gpus.length) : search.takeAll());
        if (rings.isEmpty()) {
            rings.add(nearestFirst(graph, gpus));
        }
        for (List<Integer> ring : List.copyOf(rings)) {
            List<Integer> back = new ArrayList<>(ring);
            Collections.reverse(back);
            rings.add(back);
        }
        return rings;
    }

    /** Whether every pair is joined alike. */
    private boolean isMesh() {
        return IntStream.range(0, gpus)
                .allMatch(a -> IntStream.range(0, a).allMatch(b -> unused[a][b] == unused[1][0]));
    }

    /**
     * Walecki's construction: one GPU is the hub, and the others stand in a circle that each ring crosses in a zigzag,
     * turned one place further than the last. Together the rings use every link of a mesh equally.
     */
    private static List<List<Integer>> zigzags(int gpus) {
        int circle = gpus - 1;
        return IntStream.range(0, circle)
                .mapToObj(turn -> IntStream.range(0, gpus)
                        .mapToObj(i -> i == 0 ? 0 : 1 + Math.floorMod(turn + (i % 2 == 0 ? i / 2 : -(i / 2)), circle))
                        .toList())
                .toList();
    }

    private List<List<Integer>> takeAll() {
        List<List<Integer>> rings = new ArrayList<>();
        while (extend()) {
            rings.add(take());
        }
        return rings;
    }

    private static List<Integer> nearestFirst(ServerGraph graph, int[] gpus) {
        List<Integer> ring = new ArrayList<>(List.of(0));
        while (ring.size() < gpus.length) {
            int last = gpus[ring.get(ring.size() - 1)];
            ring.add(IntStream.range(0, gpus.length)
                    .boxed()
                    .filter(gpu -> !ring.contains(gpu))
                    .max(Comparator.<Integer, Boolean>comparing(gpu -> graph.hasNvLink(last, gpus[gpu]))
                            .thenComparingInt(gpu -> graph.kinship(last, gpus[gpu])))
                    .orElseThrow());
        }
        return ring;
    }

    /** Completes the path to a ring over unused links, trying the widest first. */
    private boolean extend() {
        int[] links = unused[path.get(path.size() - 1)];
        if (path.size() == gpus) {
            return links[0] > 0;
        }
        List<Integer> choices = IntStream.range(0, gpus)
                .filter(gpu -> links[gpu] > 0 && !path.contains(gpu))
                .boxed()
                .sorted(Comparator.comparingInt(gpu -> -links[gpu]))
                .toList();
        for (int next : choices) {
            path.add(next);
            if (++steps < MAX_STEPS && extend()) {
                return true;
            }
            path.remove(path.size() - 1);
        }
        return false;
    }

    private List<Integer> take() {
        List<Integer> ring = List.copyOf(path);
        for (int i = 0; i < gpus; i++) {
            int a = ring.get(i);
            int b = ring.get((i + 1) % gpus);
            unused[a][b]--;
            unused[b][a]--;
        }
        path.subList(1, gpus).clear();
        return ring;
    }
}
