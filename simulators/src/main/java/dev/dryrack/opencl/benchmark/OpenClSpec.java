package dev.dryrack.opencl.benchmark;

import static java.util.Objects.requireNonNullElse;

import dev.dryrack.kind.Measurable;
import dev.dryrack.schema.Choices;
import dev.dryrack.schema.Default;
import dev.dryrack.schema.Doc;
import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.schema.Multiline;
import dev.dryrack.schema.Names;
import dev.dryrack.schema.Range;
import dev.dryrack.units.ByteSize;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

@Doc("An OpenCL micro-benchmark or a kernel of your own, on a simulated device or a real one.")
public record OpenClSpec(
        @Doc("What to measure.") @Choices(Benchmarks.class) String benchmark,
        @Doc("The type of the data.") @Default("float") DataType type,

        @Doc("Components in a vector: 1, 2, 4, 8 or 16.") @Default("1") @Range(min = 1, max = 16)
        int vectorWidth,

        @Doc("Independent chains in a work-item. In case-study, its bodies.") @Default("1") @Range(min = 1, max = 32)
        int chains,

        @Doc("Work-items in a work-group.") @Default("256") @Range(min = 1, max = 1 << 20)
        int workGroupSize,

        @Doc(
                "Work-groups for each compute unit. If left out, every device does the same work, which fills it many times over.")
        @Range(min = 1, max = 1 << 20)
        @Nullable
        Integer workGroupsPerUnit,

        @Doc("device runs it on a worker's real OpenCL device, and needs no machine.") @Default("simulator")
        Measurable.Target target,

        @Doc("With target device: the model to run on, where workers have several.") @Nullable
        String device,

        @Doc("Simulator only: the most work-groups resident on a compute unit, to lower occupancy.")
        @Range(min = 1, max = 128)
        @Nullable
        Integer residentGroups,

        @Doc("bandwidth: the vectors that a work-item loads; 16 if left out.") @Range(min = 1, max = 64) @Nullable
        Integer loads,

        @Doc("bandwidth: whether to store the sum as a whole vector, so that one load makes a copy.") @Nullable
        Boolean copy,

        @Doc("bandwidth and local-memory: elements between neighbouring work-items; 1 if left out.")
        @Range(min = 1, max = 1024)
        @Nullable
        Integer stride,

        @Doc("latency: the size of the buffer that is chased; 16 MiB if left out.")
        @Range(min = 1024, max = 1 << 30)
        @Nullable
        ByteSize bytes,

        @Doc("mixed-issue: the type of the second stream; int if left out.") @Nullable
        DataType secondType,

        @Doc(
                "scheduling: a chain's instructions in a row, 16 if left out. divergence: neighbours on one path, 1 if left out.")
        @Range(min = 1, max = 256)
        @Nullable
        Integer runLength,

        @Doc("divergence: the ways through the branch; 2 if left out.") @Range(min = 1, max = 64) @Nullable
        Integer paths,

        @Doc("roofline: multiply-adds for each vector loaded; 16 if left out.") @Range(min = 0, max = 4096) @Nullable
        Integer multiplyAdds,

        @Doc("case-study: the bodies that attract; 4096 if left out.") @Range(min = 16, max = 1 << 17) @Nullable
        Integer bodies,

        @Doc("case-study: whether a work-group stages bodies in local memory.") @Nullable
        Boolean tiled,

        @Doc("custom: OpenCL C with one kernel.") @Multiline @Nullable
        String source,

        @Doc("custom: macros, as with -D. They stand even where the source defines them too.") @Nullable
        Map<String, JsonNode> defines,

        @Doc("custom: the work-items in one to three dimensions, each a number or an expression of macros.") @Nullable
        List<JsonNode> globalSize,

        @Doc("custom: a work-group's size, likewise. If left out, the kernel's required size, or up to 256 work-items.")
        @Nullable
        List<JsonNode> localSize,

        @Doc("custom: what to pass for each of the kernel's parameters, in order.") @Nullable
        List<KernelArgument> arguments) {

    public static final String CUSTOM = "custom";

    public OpenClSpec {
        if (Integer.bitCount(vectorWidth) != 1) {
            throw new InvalidInputException("/vectorWidth", "expected 1, 2, 4, 8 or 16");
        }
        Names.requirePlainText("/device", requireNonNullElse(device, ""), 200);
    }

    public boolean custom() {
        return benchmark.equals(CUSTOM);
    }

    public int vectorBytes() {
        return type.scalar().bytes() * vectorWidth;
    }

    /** The fields that differ from their defaults, of those that only some benchmarks read. */
    List<String> tuned() {
        Map<String, Boolean> given = new LinkedHashMap<>();
        given.put("type", type != DataType.FLOAT);
        given.put("vectorWidth", vectorWidth != 1);
        given.put("chains", chains != 1);
        given.put("workGroupSize", workGroupSize != 256);
        given.put("workGroupsPerUnit", workGroupsPerUnit != null);
        given.put("loads", loads != null);
        given.put("copy", copy != null);
        given.put("stride", stride != null);
        given.put("bytes", bytes != null);
        given.put("secondType", secondType != null);
        given.put("runLength", runLength != null);
        given.put("paths", paths != null);
        given.put("multiplyAdds", multiplyAdds != null);
        given.put("bodies", bodies != null);
        given.put("tiled", tiled != null);
        given.put("source", source != null);
        given.put("defines", defines != null);
        given.put("globalSize", globalSize != null);
        given.put("localSize", localSize != null);
        given.put("arguments", arguments != null);

        return given.entrySet().stream()
                .filter(Map.Entry::getValue)
                .map(Map.Entry::getKey)
                .toList();
    }
}
