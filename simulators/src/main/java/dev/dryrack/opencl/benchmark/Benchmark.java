package dev.dryrack.opencl.benchmark;

import java.util.List;
import java.util.Map;
import java.util.Set;

/** A question about a device, asked as a kernel. */
public interface Benchmark {
    /** Enough to fill any device many times over, and to make a stream that no cache holds. */
    long WORK_ITEMS = 1L << 25;

    /** What a run's time is turned into. */
    enum Figure {
        THROUGHPUT,
        BANDWIDTH,
        LATENCY,
        LAUNCH
    }

    String name();

    /** The main one first. */
    List<Figure> figures();

    /** The fields of the spec that shape its kernel. */
    Set<String> reads();

    KernelRecipe recipe(OpenClSpec spec, long workGroups);

    /** What the kernel takes of a device. It is known without compiling a built-in kernel, so that a sweep is checked quickly. */
    default Needs needs(OpenClSpec spec) {
        return new Needs(spec.workGroupSize(), List.of(Map.entry("type", spec.type())), 0);
    }

    /** The work-groups to run unless the spec says. They are the same on every device, so that times compare. */
    default long workGroups(OpenClSpec spec) {
        return WORK_ITEMS / spec.workGroupSize();
    }

    /** @param types by the field of the spec that asks for each */
    record Needs(int workGroupSize, List<Map.Entry<String, DataType>> types, long localBytes) {}
}
