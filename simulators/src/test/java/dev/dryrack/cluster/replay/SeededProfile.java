package dev.dryrack.cluster.replay;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.dryrack.schema.Json;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Random;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** The PyTorch profiles of ranks that compute for uneven times, and then meet in an allreduce, step after step. */
final class SeededProfile {
    static final int ELEMENTS = 1 << 20;

    /** What the allreduce took in the recording, once all had come. */
    static final double RECORDED_TRANSFER = 700;

    final int ranks;
    final int rounds;
    private final int[][] microseconds;

    SeededProfile(Random random) {
        ranks = 2 + random.nextInt(7);
        rounds = 1 + random.nextInt(4);
        microseconds = new int[rounds][];
        Arrays.setAll(microseconds, round -> random.ints(ranks, 100, 5000).toArray());
    }

    /** Of the slowest rank in each round. */
    double computing() {
        return Arrays.stream(microseconds)
                .mapToInt(round -> Arrays.stream(round).max().orElseThrow())
                .sum();
    }

    /** @param sizeOnKernel as since 2024; before, only the host's span has it */
    Map<String, byte[]> files(boolean sizeOnKernel) {
        Map<String, byte[]> files = new LinkedHashMap<>();
        for (int rank = 0; rank < ranks; rank++) {
            ObjectNode profile = Json.object();
            profile.putObject("distributedInfo").put("rank", rank).put("world_size", ranks);
            ArrayNode events = profile.putArray("traceEvents");
            // Each host has a clock of its own, and launches all its kernels at once.
            double start = 1e9 * (rank + 1);
            double now = start;
            for (int round = 0; round < rounds; round++) {
                double end = now + Arrays.stream(microseconds[round]).max().orElseThrow() + RECORDED_TRANSFER;
                launch(events, start, "gemm", now, microseconds[round][rank]);
                now += microseconds[round][rank];
                ObjectNode args =
                        launch(events, start, "ncclKernel_AllReduce_RING_LL_Sum_float(ncclWork*)", now, end - now);
                if (sizeOnKernel) {
                    args.put("Collective name", "allreduce")
                            .put("In msg nelems", ELEMENTS)
                            .put("dtype", "Float");
                }
                now = end;
            }
            ObjectNode shapes = span(events, "user_annotation", "nccl:all_reduce", start, 0);
            if (!sizeOnKernel) {
                shapes.putArray("Input Dims").addArray().add(ELEMENTS / 4).add(4);
                shapes.putArray("Input type").add("float");
            }
            span(events, "cuda_runtime", "cudaDeviceSynchronize", start, now - start);
            span(events, "user_annotation", "ProfilerStep#3", start, now - start);
            files.put("host" + rank + ".pt.trace.json", profile.toString().getBytes(UTF_8));
        }
        return files;
    }

    private static ObjectNode launch(ArrayNode events, double launched, String kernel, double start, double duration) {
        int correlation = events.size();
        span(events, "cuda_runtime", "cudaLaunchKernel", launched, 0).put("correlation", correlation);
        return span(events, "kernel", kernel, start, duration)
                .put("device", 0)
                .put("stream", 7)
                .put("correlation", correlation);
    }

    private static ObjectNode span(ArrayNode events, String category, String name, double start, double duration) {
        return events.addObject()
                .put("ph", "X")
                .put("cat", category)
                .put("name", name)
                .put("tid", 1)
                .put("ts", start)
                .put("dur", duration)
                .putObject("args");
    }
}
