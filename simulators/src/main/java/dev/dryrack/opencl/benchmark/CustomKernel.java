package dev.dryrack.opencl.benchmark;

import static java.util.Objects.requireNonNullElse;

import dev.dryrack.opencl.ir.AddressSpace;
import dev.dryrack.opencl.ir.KernelCode;
import dev.dryrack.opencl.ir.Op;
import dev.dryrack.opencl.ir.Opcode;
import dev.dryrack.opencl.ir.SourcePosition;
import dev.dryrack.opencl.language.KernelSource;
import dev.dryrack.opencl.run.KernelLaunch;
import dev.dryrack.opencl.run.NdRange;
import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.schema.Json;
import dev.dryrack.schema.Violation;
import dev.dryrack.units.ByteSize;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** A user's own kernel, with the range and the arguments that the spec gives. */
public final class CustomKernel implements Benchmark {
    private static final long MAX_WORK_ITEMS = 1L << 44;
    private static final int MAX_GROUP = 1 << 20;
    private static final int USUAL_GROUP = 256;
    private static final long MAX_PRIVATE_BYTES = 512 << 10;
    private static final int MAX_DEFINES = 100;

    @Override
    public String name() {
        return OpenClSpec.CUSTOM;
    }

    @Override
    public List<Figure> figures() {
        return List.of();
    }

    @Override
    public Set<String> reads() {
        return Set.of("source", "defines", "globalSize", "localSize", "arguments");
    }

    @Override
    public Needs needs(OpenClSpec spec) {
        KernelLaunch launch = recipe(spec, 0).launch();
        if (launch.bytesIn(AddressSpace.PRIVATE) > MAX_PRIVATE_BYTES) {
            throw launch.code()
                    .position()
                    .error("a work-item's private arrays may have at most " + new ByteSize(MAX_PRIVATE_BYTES));
        }
        List<Map.Entry<String, DataType>> types = Stream.of(DataType.DOUBLE, DataType.HALF)
                .filter(type -> uses(launch.code(), type).findAny().isPresent())
                .map(type -> Map.entry("source", type))
                .toList();
        return new Needs(launch.range().workGroupSize(), types, launch.bytesIn(AddressSpace.LOCAL));
    }

    public static SourcePosition firstUse(OpenClSpec spec, DataType type) {
        return uses(new CustomKernel().recipe(spec, 0).source().code(), type)
                .findFirst()
                .orElseThrow()
                .position;
    }

    /** Any device can load, store and convert halves. */
    private static Stream<Op> uses(KernelCode code, DataType type) {
        return code.ops().stream()
                .filter(op -> op.type == type.scalar())
                .filter(op -> type != DataType.HALF
                        || !(op.onMemory() || op.opcode == Opcode.CONVERT || op.opcode == Opcode.MOVE));
    }

    /** Its range is the spec's own, whatever the device. */
    @Override
    public KernelRecipe recipe(OpenClSpec spec, long workGroups) {
        if (spec.source() == null) {
            throw new InvalidInputException("/spec/source", "is needed: OpenCL C with one kernel");
        }
        Map<String, String> defines = defines(requireNonNullElse(spec.defines(), Map.of()));
        KernelSource source = KernelSource.of(spec.source(), defines);
        return new KernelRecipe(range(spec, source), spec.source(), defines)
                .pass(new ArgumentBinding(source).bind(requireNonNullElse(spec.arguments(), List.of())));
    }

    private static Map<String, String> defines(Map<String, JsonNode> given) {
        if (given.size() > MAX_DEFINES) {
            throw new InvalidInputException("/spec/defines", "expected at most " + MAX_DEFINES + " macros");
        }
        Map<String, String> defines = new TreeMap<>();
        given.forEach((name, value) -> {
            String pointer = Violation.child("/spec/defines", name);
            String text = value.isBoolean()
                    ? value.booleanValue() ? "1" : "0"
                    : value.isValueNode() ? value.asString() : "\n";
            if (!name.matches("[A-Za-z_]\\w{0,99}")) {
                throw new InvalidInputException(pointer, "expected a macro's name: letters, digits and underscores");
            }
            if (!text.matches("[ -~&&[^\\\\]]{0,1000}")
                    || text.contains("/*")
                    || text.contains("//")
                    || text.contains("??")) {
                throw new InvalidInputException(pointer, "expected a number, or one line of OpenCL C with no comment");
            }
            defines.put(name, text);
        });
        return defines;
    }

    private static NdRange range(OpenClSpec spec, KernelSource source) {
        if (spec.globalSize() == null) {
            throw new InvalidInputException("/spec/globalSize", "is needed: the work-items in one to three dimensions");
        }
        List<Long> global = sizes(spec.globalSize(), "/spec/globalSize", MAX_WORK_ITEMS, source);
        List<Long> required =
                source.code().requiredSize().stream().map(Integer::longValue).toList();
        List<Long> local = spec.localSize() != null
                ? sizes(spec.localSize(), "/spec/localSize", MAX_GROUP, source)
                : required.isEmpty()
                        ? usual(global)
                        : sizes(
                                required.subList(0, global.size()).stream()
                                        .map(Json::tree)
                                        .toList(),
                                "/spec/localSize",
                                MAX_GROUP,
                                source);
        if (local.size() != global.size()) {
            throw new InvalidInputException(
                    "/spec/localSize", "expected " + global.size() + " numbers, as globalSize has");
        }
        List<Long> groups = new ArrayList<>();
        for (int at = 0; at < global.size(); at++) {
            if (global.get(at) % local.get(at) != 0) {
                throw new InvalidInputException(
                        "/spec/globalSize/" + at,
                        "expected a multiple of localSize's " + local.get(at) + ", not " + global.get(at));
            }
            groups.add(global.get(at) / local.get(at));
        }
        NdRange range = new NdRange(groups, local.stream().map(Long::intValue).toList());
        if (IntStream.range(0, required.size()).anyMatch(at -> required.get(at) != range.localSize(at))) {
            throw new InvalidInputException("/spec/localSize", "expected " + required + ", which the kernel requires");
        }
        return range;
    }

    /** As a driver chooses: what divides the range, in rows of up to 16 where there are several dimensions. */
    private static List<Long> usual(List<Long> global) {
        List<Long> local = new ArrayList<>();
        long room = USUAL_GROUP;
        for (long items : global) {
            long size = local.isEmpty() && global.size() > 1 ? 16 : room;
            while (items % size != 0) {
                size--;
            }
            local.add(size);
            room /= size;
        }
        return local;
    }

    private static List<Long> sizes(List<JsonNode> given, String pointer, long most, KernelSource source) {
        if (given.isEmpty() || given.size() > 3) {
            throw new InvalidInputException(pointer, "expected one to three numbers");
        }
        List<Long> sizes = new ArrayList<>();
        long room = most;
        for (JsonNode size : given) {
            sizes.add(ArgumentBinding.count(size, pointer + "/" + sizes.size(), room, source));
            room /= sizes.get(sizes.size() - 1);
        }
        return sizes;
    }
}
