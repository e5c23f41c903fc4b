package dev.dryrack.cluster.replay;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/**
 * Ranks that compute for uneven times, and then each send to the next. Every message has its links to itself, so the
 * time follows from a recurrence.
 */
final class SeededRing {
    private final int ranks;
    private final int steps;
    private final int[][] microseconds;
    private final int[][] bytes;

    SeededRing(Random random) {
        ranks = 2 + random.nextInt(6);
        steps = 1 + random.nextInt(5);
        microseconds = new int[steps][];
        bytes = new int[steps][];
        Arrays.setAll(microseconds, step -> random.ints(ranks, 1, 50).toArray());
        Arrays.setAll(bytes, step -> random.ints(ranks, 1, 500_000).toArray());
    }

    /** On ideal-cluster. */
    double time() {
        double[] done = new double[ranks];
        for (int step = 0; step < steps; step++) {
            double[] arrived = new double[ranks];
            for (int rank = 0; rank < ranks; rank++) {
                double posted = Math.max(
                        done[rank] + microseconds[step][rank], done[next(rank)] + microseconds[step][next(rank)]);
                arrived[rank] = posted + 1 + bytes[step][rank] / 12_500.0;
            }
            Arrays.setAll(done, rank -> Math.max(arrived[rank], arrived[previous(rank)]));
        }
        return Arrays.stream(done).max().orElseThrow();
    }

    /** With each rank's lines in any order. */
    String asGoal(Random random) {
        StringBuilder text = new StringBuilder("// A ring\nnum_ranks " + ranks + "\n");
        for (int rank = 0; rank < ranks; rank++) {
            List<String> lines = new ArrayList<>();
            for (int step = 0; step < steps; step++) {
                lines.add("c%d: calc %d".formatted(step, 1000 * microseconds[step][rank]));
                lines.add("s%d: send %db to %d tag %d".formatted(step, bytes[step][rank], next(rank), step));
                lines.add("r%d: recv %db from %d tag %d"
                        .formatted(step, bytes[step][previous(rank)], previous(rank), step));
                for (String message : List.of("s", "r")) {
                    lines.add(message + step + " requires c" + step);
                    if (step > 0) {
                        lines.add("c" + step + " requires " + message + (step - 1));
                    }
                }
            }
            Collections.shuffle(lines, random);
            text.append("rank ")
                    .append(rank)
                    .append(" {\n")
                    .append(String.join("\n", lines))
                    .append("\n}\n");
        }
        return text.toString();
    }

    Map<String, byte[]> asSimGrid() {
        Map<String, byte[]> files = new LinkedHashMap<>();
        for (int rank = 0; rank < ranks; rank++) {
            List<String> actions = new ArrayList<>(List.of("init"));
            for (int step = 0; step < steps; step++) {
                actions.add("compute " + microseconds[step][rank] + "e3");
                actions.add("isend %d %d %d".formatted(next(rank), step, bytes[step][rank]));
                actions.add("recv %d %d -1".formatted(previous(rank), step));
                actions.add("wait %d %d %d".formatted(rank, next(rank), step));
            }
            files.put(
                    "run/" + rank + ".txt",
                    actions.stream()
                            .map((rank + " ")::concat)
                            .collect(joining("\n"))
                            .getBytes(UTF_8));
        }
        return files;
    }

    Map<String, byte[]> asChakra() {
        Map<String, byte[]> files = new LinkedHashMap<>();
        for (int rank = ranks - 1; rank >= 0; rank--) {
            ChakraFile file = new ChakraFile();
            List<Integer> last = List.of();
            for (int step = 0; step < steps; step++) {
                List<Integer> computed =
                        List.of(file.add(ChakraFile.COMPUTE, microseconds[step][rank], Map.of(), last));
                last = List.of(
                        file.add(
                                ChakraFile.SEND,
                                0,
                                Map.of("comm_dst", next(rank), "comm_tag", step, "comm_size", bytes[step][rank]),
                                computed),
                        file.add(
                                ChakraFile.RECEIVE, 0, Map.of("comm_src", previous(rank), "comm_tag", step), computed));
            }
            files.put("ring." + rank + ".et", file.bytes());
        }
        return files;
    }

    private int next(int rank) {
        return (rank + 1) % ranks;
    }

    private int previous(int rank) {
        return (rank + ranks - 1) % ranks;
    }
}
