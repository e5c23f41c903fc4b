package dev.dryrack.opencl;

import dev.dryrack.kind.Measurable;
import dev.dryrack.kind.Outcome;
import dev.dryrack.kind.RealDevice;
import dev.dryrack.opencl.benchmark.Benchmark;
import dev.dryrack.opencl.benchmark.Benchmarks;
import dev.dryrack.opencl.benchmark.KernelRecipe;
import dev.dryrack.opencl.benchmark.OpenClSpec;
import dev.dryrack.opencl.run.KernelLaunch;
import dev.dryrack.schema.Binder;
import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.units.ByteSize;
import dev.dryrack.units.Digits;
import java.util.List;

/** A spec on a real device: the kernel that suits it, and the point that its timings give. */
public record DeviceRun(RealDevice device, OpenClSpec spec) {
    /** Work-items for each compute unit. A GPU holds two thousand at once, and a processor's core one work-group. */
    private static final int ITEMS_PER_GPU_UNIT = 1 << 16;

    private static final int ITEMS_PER_CPU_UNIT = 1 << 12;

    /** Drivers often report only the first cache, so a stream is never shorter than this, and on a GPU as long as may be. */
    private static final long MIN_CPU_STREAM_BYTES = 256L << 20;

    private static final long MAX_BUFFER_BYTES = 1L << 30;
    private static final int TIMES_THE_CACHE = 4;
    private static final double NOISY = 0.1;

    /**
     * What is run. A benchmark gets as many work-groups as suit the device, and its time is scaled to the spec's.
     *
     * @throws InvalidInputException if a buffer is larger than the device allows
     */
    public KernelRecipe kernel() {
        long limit = spec.custom() ? device.maxBufferBytes() : Math.min(device.maxBufferBytes(), MAX_BUFFER_BYTES);
        KernelRecipe kernel = OpenCl.recipe(spec, device.computeUnits());
        if (!spec.custom() && spec.workGroupsPerUnit() == null && kernel.range().workGroups() > 1) {
            kernel = Benchmarks.of(spec).recipe(spec, workGroups(limit));
        }
        long largest = largestBuffer(kernel);
        if (largest > limit) {
            throw new InvalidInputException(
                    spec.custom() ? "/spec/arguments" : "/spec",
                    "this needs a buffer of " + largest + " bytes, and the limit on this device is "
                            + new ByteSize(limit));
        }
        return kernel;
    }

    private static long largestBuffer(KernelRecipe kernel) {
        KernelLaunch launch = kernel.launch();
        return launch.code().regions().stream()
                .filter(region -> region.parameter() >= 0)
                .mapToLong(launch::bytesOf)
                .max()
                .orElse(0);
    }

    /** Whether a repeat is timed from its enqueueing rather than from its start. */
    public boolean timesTheLaunch() {
        return Figures.has(spec, Benchmark.Figure.LAUNCH);
    }

    private long workGroups(long limit) {
        KernelRecipe one = Benchmarks.of(spec).recipe(spec, 1);
        long streamed = one.streamedVectors() * spec.vectorBytes();
        boolean cpu = device.type().equals("cpu");
        long wanted = streamed > 0
                ? (cpu ? Math.max(MIN_CPU_STREAM_BYTES, TIMES_THE_CACHE * device.cacheBytes()) : MAX_BUFFER_BYTES)
                        / streamed
                : (long) device.computeUnits()
                        * Math.max(1, (cpu ? ITEMS_PER_CPU_UNIT : ITEMS_PER_GPU_UNIT) / spec.workGroupSize());
        KernelLaunch launch = one.launch();
        long output = launch.code().regions().stream()
                .filter(region -> region.parameter() >= 0 && !region.readOnly())
                .mapToLong(launch::bytesOf)
                .sum();
        return Math.max(1, Math.min(wanted, limit / Math.max(streamed, output)));
    }

    Outcome measure(Measurable.Bench bench) {
        KernelRecipe run = kernel();
        KernelRecipe whole = OpenCl.recipe(spec, device.computeUnits());
        List<Double> times = bench.time(Binder.write(OpenClSpec.class, spec));
        List<Double> sorted = times.stream().sorted().toList();
        int count = sorted.size();
        double median = (sorted.get((count - 1) / 2) + sorted.get(count / 2)) / 2;
        double spread = median == 0 ? 0 : (sorted.get(count - 1 - count / 4) - sorted.get(count / 4)) / median;
        long groupsRun = run.range().workGroups();
        long groups = whole.range().workGroups();
        double time = median * groups / groupsRun;

        Outcome.Builder outcome = Figures.of(spec, whole, time)
                .bottleneck(
                        "measured: the median of " + count + " runs, whose middle half spans " + Digits.percent(spread)
                                + (groups == groupsRun
                                        ? ""
                                        : "; the time is scaled from their " + groupsRun + " work-groups to " + groups))
                .share(timesTheLaunch() ? "launch and kernel" : "kernel", time)
                .details(KernelDetails.measured(whole, device, groupsRun, times, spread));
        if (spread > NOISY) {
            outcome.warning(
                    "the runs differ by " + Digits.percent(spread) + "; something else may be using the device");
        }
        long streamed = run.streamedVectors() * spec.vectorBytes();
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
