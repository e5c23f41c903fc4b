package dev.dryrack.opencl;

import dev.dryrack.kind.Measurable;
import dev.dryrack.kind.Outcome;
import dev.dryrack.kind.RealDevice;
import dev.dryrack.opencl.benchmark.Benchmark;
import dev.dryrack.opencl.benchmark.Benchmarks;
import dev.dryrack.opencl.benchmark.OpenClSpec;
import dev.dryrack.opencl.kernel.Buffer;
import dev.dryrack.opencl.kernel.Kernel;
import dev.dryrack.schema.Binder;
import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.units.ByteSize;
import java.util.List;

/** A spec on a real device: the kernel that suits it, and the point that its timings give. */
public record DeviceRun(RealDevice device, OpenClSpec spec) {
    /** Work-items for each compute unit. A GPU holds two thousand at once, and a processor's core one work-group. */
    private static final int ITEMS_PER_GPU_UNIT = 1 << 16;

    private static final int ITEMS_PER_CPU_UNIT = 1 << 12;

    /** Drivers often report only the first cache, so a stream is never shorter than this. */
    private static final long MIN_STREAM_BYTES = 256L << 20;

    private static final long MAX_BUFFER_BYTES = 1L << 30;
    private static final int TIMES_THE_CACHE = 4;
    private static final double NOISY = 0.1;

    /** @throws InvalidInputException if a buffer is larger than the device allows */
    public Kernel kernel() {
        Benchmark benchmark = Benchmarks.of(spec);
        long limit = Math.min(device.maxBufferBytes(), MAX_BUFFER_BYTES);
        Kernel kernel = benchmark.kernel(spec, workGroups(benchmark, limit));
        for (Buffer buffer : kernel.arguments()) {
            if (buffer.bytes() > limit) {
                throw new InvalidInputException(
                        "/spec",
                        "this needs a buffer of " + buffer.bytes() + " bytes, and the limit on this device is "
                                + new ByteSize(limit));
            }
        }
        return kernel;
    }

    /** Whether a repeat is timed from its enqueueing rather than from its start. */
    public boolean timesTheLaunch() {
        return Figures.has(spec, Benchmark.Figure.LAUNCH);
    }

    private long workGroups(Benchmark benchmark, long limit) {
        if (spec.workGroupsPerUnit() != null) {
            return (long) device.computeUnits() * spec.workGroupsPerUnit();
        }
        if (benchmark.workGroups(spec) == 1) {
            return 1;
        }
        Kernel one = benchmark.kernel(spec, 1);
        long streamed = one.bytesOf(Buffer.Role.STREAM);
        long items = device.type().equals("cpu") ? ITEMS_PER_CPU_UNIT : ITEMS_PER_GPU_UNIT;
        long wanted = streamed > 0
                ? Math.max(MIN_STREAM_BYTES, TIMES_THE_CACHE * device.cacheBytes()) / streamed
                : device.computeUnits() * Math.max(1, items / spec.workGroupSize());
        return Math.max(1, Math.min(wanted, limit / Math.max(streamed, one.bytesOf(Buffer.Role.OUTPUT))));
    }

    Outcome measure(Measurable.Bench bench) {
        Kernel kernel = kernel();
        List<Double> times = bench.time(Binder.write(OpenClSpec.class, spec));
        List<Double> sorted = times.stream().sorted().toList();
        int count = sorted.size();
        double median = (sorted.get((count - 1) / 2) + sorted.get(count / 2)) / 2;
        double spread = median == 0 ? 0 : (sorted.get(count - 1 - count / 4) - sorted.get(count / 4)) / median;

        Outcome.Builder outcome = Figures.of(spec, kernel, median)
                .bottleneck("measured: the median of " + count + " runs, whose middle half spans "
                        + Figures.percent(spread))
                .share(timesTheLaunch() ? "launch and kernel" : "kernel", median)
                .detail("device", device.name())
                .detail("driver", device.driver())
                .detail("runsMicroseconds", times)
                .detail("fastestMicroseconds", sorted.get(0))
                .detail("slowestMicroseconds", sorted.get(count - 1))
                .detail("spread", spread);
        if (spread > NOISY) {
            outcome.warning(
                    "the runs differ by " + Figures.percent(spread) + "; something else may be using the device");
        }
        long streamed = kernel.bytesOf(Buffer.Role.STREAM);
        if (streamed > 0 && streamed < 2 * device.cacheBytes()) {
            outcome.warning("the buffer of " + new ByteSize(streamed) + " may be served by the cache of "
                    + new ByteSize(device.cacheBytes()));
        }
        if (spec.residentGroups() != null) {
            outcome.warning("residentGroups has no effect on a real device");
        }
        return outcome.build();
    }
}
