package dev.dryrack.opencl.benchmark;

import dev.dryrack.opencl.language.KernelSource;
import dev.dryrack.opencl.run.Argument;
import dev.dryrack.opencl.run.KernelLaunch;
import dev.dryrack.opencl.run.NdRange;
import dev.dryrack.schema.Resources;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A kernel's source with the macros, range and arguments to run it with. Nothing is compiled until it is asked for. */
public final class KernelRecipe {
    /** Whole numbers that every type holds and adds exactly. */
    static final Argument.Content SMALL_NUMBERS = (position, type) -> type.of((double) (position * 7 % 13 % 3));

    private static final Map<List<String>, String> TEXTS = new ConcurrentHashMap<>();

    private final NdRange range;
    private final String text;
    private final Map<String, String> defines = new TreeMap<>();
    private final List<Argument> arguments = new ArrayList<>();
    private long streamedVectors;
    private double operations;
    private double bytes;

    KernelRecipe(NdRange range, String text, Map<String, String> defines) {
        this.range = range;
        this.text = text;
        this.defines.putAll(defines);
    }

    /** @param files in the resource folder {@code opencl}, which are read one after another */
    KernelRecipe(NdRange range, List<String> files) {
        this(
                range,
                TEXTS.computeIfAbsent(
                        files,
                        all -> all.stream()
                                .map(file -> Resources.text("/opencl/" + file + ".cl"))
                                .collect(Collectors.joining())),
                Map.of());
    }

    /** A benchmark on the spec's type, vector width and work-group size. */
    static KernelRecipe typed(OpenClSpec spec, long workGroups, String... files) {
        return new KernelRecipe(
                        NdRange.line(workGroups, spec.workGroupSize()),
                        Stream.concat(Stream.of("types"), Stream.of(files)).toList())
                .define("SCALAR", spec.type().cName(1))
                .define("VECTOR", spec.type().cName(spec.vectorWidth()))
                .define("WIDTH", spec.vectorWidth())
                .define("GROUP", spec.workGroupSize());
    }

    KernelRecipe define(String macro, Object value) {
        defines.put(macro, value instanceof Boolean flag ? flag ? "1" : "0" : value.toString());
        return this;
    }

    KernelRecipe pass(List<Argument> next) {
        arguments.addAll(next);
        return this;
    }

    KernelRecipe input(long elements, Supplier<Argument.Content> content) {
        return pass(List.of(new Argument.Array(elements, content)));
    }

    /** An input that is read once, with so many elements for each work-item. */
    KernelRecipe stream(int perItem) {
        streamedVectors = range.workItems() * perItem;
        return input(streamedVectors, () -> SMALL_NUMBERS);
    }

    KernelRecipe output(int perItem) {
        return pass(List.of(Argument.output(range.workItems() * perItem)));
    }

    /** Says what one work-item does that the benchmark measures: see {@link #operations} and {@link #bytes}. */
    KernelRecipe does(double usefulOperations, double bytesRead) {
        operations = usefulOperations;
        bytes = bytesRead;
        return this;
    }

    public NdRange range() {
        return range;
    }

    /** The useful arithmetic of one work-item, where a multiply-add is two. */
    public double operations() {
        return operations;
    }

    /** What one work-item reads of the memory that is being measured. */
    public double bytes() {
        return bytes;
    }

    /** The elements of the input that should come from DRAM, or 0. */
    public long streamedVectors() {
        return streamedVectors;
    }

    public KernelSource source() {
        return KernelSource.of(text, defines);
    }

    public KernelLaunch launch() {
        return new KernelLaunch(source().code(), range, List.copyOf(arguments));
    }
}
