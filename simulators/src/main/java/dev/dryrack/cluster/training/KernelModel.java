package dev.dryrack.cluster.training;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.dryrack.cluster.hardware.Cluster;
import dev.dryrack.cluster.hardware.Gpu;
import dev.dryrack.cluster.hardware.TensorCores;
import dev.dryrack.cluster.training.TrainingSpec.Precision;
import dev.dryrack.schema.InvalidInputException;
import java.util.List;

/**
 * How long a GPU's kernels take, in microseconds.
 *
 * <p>A matrix product is cut into tiles, which the multiprocessors take in waves. On an H100, 2048 x 2304 in tiles of
 * 256 x 128 makes 144 tiles for 132 multiprocessors: two waves, the second nearly empty. So, as a library does, the model
 * tries smaller tiles and splitting the depth, and takes the quickest. No choice beats the rate that the power limit
 * allows, or the time to read the operands and write the result.
 */
final class KernelModel {
    /** @param efficiency a smaller tile uses each operand that it loads fewer times */
    private record Tile(int rows, int columns, double efficiency) {}

    private static final List<Tile> TILES = List.of(
            new Tile(256, 128, 1),
            new Tile(128, 256, 1),
            new Tile(128, 128, 0.95),
            new Tile(128, 64, 0.8),
            new Tile(64, 64, 0.6));
    private static final int MOST_SPLITS = 16;

    /** The queries that one multiprocessor takes through all their keys. */
    private static final int QUERY_BLOCK = 128;

    /** Blocks of unequal length do not end together: this share of the longest is left when the first runs dry. */
    private static final double ATTENTION_TAIL = 0.25;

    private final TensorCores cores;
    private final double memoryRate;
    private final double launch;

    KernelModel(Gpu gpu, TensorCores cores) {
        this.cores = cores;
        memoryRate = gpu.memoryBandwidth().bytesPerMicrosecond();
        launch = gpu.start().microseconds();
    }

    /** @throws InvalidInputException if the machine's GPUs cannot compute in this precision */
    static KernelModel of(Cluster cluster, Precision precision) {
        Gpu gpu = cluster.requireServer().gpu();
        TensorCores cores = gpu.tensorCores();
        if (cores == null) {
            throw new InvalidInputException(
                    "/machine",
                    "this machine does not describe server.gpu.tensorCores, which training needs. Use one that does, such as hgx-h100, or give them in overrides");
        }
        if (precision == Precision.FP8 && cores.fp8Throughput() == null) {
            throw new InvalidInputException(
                    "/spec/precision",
                    "this machine's GPU has no FP8 (server.gpu.tensorCores.fp8Throughput). Use bf16 or fp16");
        }
        return new KernelModel(gpu, cores);
    }

    /** In operations a microsecond. */
    double peak(boolean fp8) {
        return 1e3 * (fp8 ? requireNonNull(cores.fp8Throughput()) : cores.throughput());
    }

    /**
     * So many products of m x k by k x n, in one kernel.
     *
     * @param resultBytes what it moves for each element of the result
     */
    double product(double count, double m, double n, double k, boolean fp8, int resultBytes) {
        double loopRate = peak(fp8) / cores.multiprocessors() * cores.tileEfficiency();
        double byWaves = Double.POSITIVE_INFINITY;
        for (Tile tile : TILES) {
            double tiles = count * Math.ceil(m / tile.rows) * Math.ceil(n / tile.columns);
            double area = (double) tile.rows * tile.columns;
            double loop = 2 * area * k / (loopRate * tile.efficiency);
            double ends = cores.tileOverhead().microseconds() * area / (256 * 128);
            for (int splits = 1; splits <= MOST_SPLITS; splits *= 2) {
                double summing = splits == 1 ? 0 : stream(splits * count * m * n * Float.BYTES);
                byWaves = Math.min(
                        byWaves,
                        Math.ceil(tiles * splits / cores.multiprocessors()) * (loop / splits + ends) + summing);
            }
        }
        double sustained = fp8 ? requireNonNullElse(cores.fp8Sustained(), cores.sustained()) : cores.sustained();
        double byPower = 2 * count * m * n * k / (peak(fp8) * sustained);
        double byMemory = count * ((m + n) * k * (fp8 ? 1 : 2) + m * n * resultBytes) / memoryRate;
        return launch + Math.max(byWaves, Math.max(byPower, byMemory));
    }

    /** Scaling numbers of 16 bits to FP8. */
    double quantise(double elements) {
        return stream(3 * elements);
    }

    /**
     * The forward pass of fused, causal attention.
     *
     * @param heads of all sequences together
     * @param queries of each head, spread evenly over its keys
     */
    double attention(double heads, double queries, double keys, int headWidth) {
        double perKey =
                4.0 * QUERY_BLOCK * headWidth / (peak(false) / cores.multiprocessors() * cores.attentionEfficiency());
        // A block pays for all of the square on the diagonal, and as much again to load its queries and to end.
        double meanBlock = perKey * (keys / 2 + 2 * QUERY_BLOCK);
        double allBlocks = heads * Math.ceil(queries / QUERY_BLOCK) * meanBlock / cores.multiprocessors();
        double longestBlock = perKey * keys;
        return cores.attentionStart().microseconds()
                + Math.max(allBlocks, longestBlock)
                + ATTENTION_TAIL * Math.min(allBlocks, longestBlock);
    }

    /** A kernel that only moves bytes. */
    double stream(double bytes) {
        return launch + bytes / memoryRate;
    }
}
