package dev.dryrack.opencl;

import static java.util.Objects.requireNonNull;

import dev.dryrack.opencl.compiler.CompiledKernel;
import dev.dryrack.opencl.compiler.Instruction;
import dev.dryrack.opencl.hardware.Device;
import dev.dryrack.opencl.ir.AddressSpace;
import dev.dryrack.opencl.ir.Op;
import dev.dryrack.opencl.ir.Opcode;
import dev.dryrack.opencl.ir.ScalarType;
import dev.dryrack.opencl.unit.AccessPattern;
import dev.dryrack.opencl.unit.KernelProfile;
import dev.dryrack.opencl.unit.SharedResource;
import dev.dryrack.opencl.unit.Stall;
import dev.dryrack.units.Digits;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Divides a kernel's time among its source's lines, and says for each why it costs that and what to try. A wait is
 * charged to what is waited for. But while DRAM, a cache or the banks are saturated, other waits cost nothing, so that
 * resource's time goes to the instructions that use it.
 */
final class LineAdvice {
    /** A line that costs less is left out. */
    private static final double LEAST_SHARE = 0.001;

    /** A line that costs less is not worth changing. */
    private static final double WORTH_ADVICE = 0.05;

    private static final double WASTEFUL = 0.6;
    private static final double CONFLICTING = 1.5;
    private static final int MAX_TEXT = 200;

    private record Finding(String reason, @Nullable String advice) {}

    private final KernelProfile profile;
    private final Device device;
    private final Map<Op, Integer> blockOf = new HashMap<>();

    /** How busy the resource is that limits the kernel, or 0, and each instruction's share of it. */
    private final double saturation;

    private final double[] users;

    private LineAdvice(KernelProfile profile) {
        SharedResource busiest =
                Collections.max(List.of(SharedResource.values()), Comparator.comparingDouble(profile::busy));
        saturation = profile.busy(busiest) >= KernelReport.SATURATED ? profile.busy(busiest) : 0;
        users = saturation > 0 ? profile.usersOf(busiest) : new double[profile.kernel.instructions.size()];
        this.profile = profile;
        device = profile.device;
        profile.kernel.code.blocks().forEach(block -> block.ops.forEach(op -> blockOf.put(op, block.id)));
    }

    /** The costliest first. */
    static List<KernelDetails.LineCost> of(KernelProfile profile, String source) {
        LineAdvice advice = new LineAdvice(profile);
        List<String> text = source.lines().toList();
        return profile.kernel.instructions.stream()
                .collect(Collectors.groupingBy(
                        instruction -> instruction.op.position.line(), TreeMap::new, Collectors.toList()))
                .entrySet()
                .stream()
                .map(line ->
                        advice.cost(line.getKey(), text.get(line.getKey() - 1).strip(), line.getValue()))
                .filter(line -> line.share() >= LEAST_SHARE)
                .sorted(Comparator.comparingDouble(KernelDetails.LineCost::share)
                        .reversed())
                .toList();
    }

    private KernelDetails.LineCost cost(int line, String text, List<Instruction> instructions) {
        double share = instructions.stream().mapToDouble(this::share).sum();
        Map<Finding, Double> findings = new LinkedHashMap<>();
        instructions.stream()
                .collect(Collectors.groupingBy(
                        one -> List.of(one.op, one.kind == Instruction.Kind.SPILL),
                        LinkedHashMap::new,
                        Collectors.toList()))
                .values()
                .forEach(ofOp -> {
                    double own = ofOp.stream().mapToDouble(this::share).sum();
                    if (own > 0) {
                        findings.merge(explain(ofOp), own, Double::sum);
                    }
                });
        Finding finding = findings.entrySet().stream()
                .max(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
                .orElse(new Finding("", null));
        return new KernelDetails.LineCost(
                line,
                text.substring(0, Math.min(MAX_TEXT, text.length())).replaceAll("\\p{Cntrl}", " "),
                share,
                share * profile.microseconds(),
                finding.reason(),
                share < WORTH_ADVICE ? null : finding.advice());
    }

    private double share(Instruction instruction) {
        return Stream.of(Stall.values())
                .mapToDouble(cause -> share(instruction, cause))
                .sum();
    }

    private double share(Instruction instruction, Stall cause) {
        return (1 - saturation) * profile.share(instruction, cause)
                + (cause == Stall.MEMORY_QUEUE ? saturation * users[instruction.id] : 0);
    }

    /** @param line the instructions of one operation, or those that spill round it */
    private Finding explain(List<Instruction> line) {
        Op op = line.get(0).op;
        Stall cause = Collections.max(
                List.of(Stall.values()),
                Comparator.comparingDouble(stall ->
                        line.stream().mapToDouble(one -> share(one, stall)).sum()));
        if (cause == Stall.NO_WAVE) {
            return new Finding(
                    "work-groups are being started and ended", "give each work-item or work-group more to do");
        } else if (cause == Stall.BARRIER) {
            return new Finding(
                    "waves wait at the barrier for the slowest",
                    "use fewer barriers, or smaller work-groups, so that another can run meanwhile");
        } else if (line.get(0).kind == Instruction.Kind.SPILL) {
            return op.onMemory() && op.space == AddressSpace.PRIVATE
                    ? new Finding(
                            "a private array is in memory, not in registers",
                            "index it only with constants, by unrolling the loops round it")
                    : new Finding(
                            "registers are spilled to memory: " + profile.kernel.spilledBytes + " bytes a work-item",
                            "keep fewer values live: narrower vectors, or less unrolling");
        }
        if (op.onMemory()) {
            return device.inScratchpad(op.space) ? scratchpad(op, cause) : global(op, cause, line);
        }
        return arithmetic(op, cause);
    }

    private String subject(Op op) {
        int region = profile.patterns.get(op.id).region();
        String name = region == 0
                ? op.space + " memory"
                : "'" + profile.kernel.code.regions().get(region - 1).name() + "'";
        return (op.opcode == Opcode.LOAD
                        ? "the load of "
                        : op.opcode == Opcode.STORE ? "the store to " : "the atomic on ")
                + name;
    }

    private Finding scratchpad(Op op, Stall cause) {
        long ways = Math.round(profile.patterns.get(op.id).conflict());
        if (profile.patterns.get(op.id).conflict() < CONFLICTING) {
            return new Finding(
                    subject(op) + (cause == Stall.LOCAL_LATENCY ? " waits for " : " is limited by the bandwidth of ")
                            + op.space + " memory",
                    "use each value that is loaded more than once, by giving a work-item several outputs");
        } else if (op.opcode == Opcode.ATOMIC) {
            return new Finding(
                    subject(op) + " takes " + ways + " turns, as work-items meet at one address or bank",
                    "keep several copies, and add them up at the end");
        } else if (op.space == AddressSpace.CONSTANT) {
            return new Finding(
                    subject(op) + " takes " + ways + " turns, one for each address in a wave",
                    "use global or local memory for a table that work-items index differently");
        }
        return new Finding(
                subject(op) + " has " + ways + "-way bank conflicts",
                "pad the array's rows by one element, or let neighbours use neighbouring elements");
    }

    private Finding global(Op op, Stall cause, List<Instruction> line) {
        AccessPattern pattern = profile.patterns.get(op.id);
        int lineBytes = device.memory().lineBytes();
        double waves =
                profile.census.waves(blockOf(op)) * profile.launch.range().workGroups();
        double fromDram = line.stream().mapToDouble(profile::dramBytes).sum()
                / Math.max(1, waves * pattern.linesPerWave() * lineBytes);
        if (op.opcode == Opcode.ATOMIC) {
            return new Finding(
                    subject(op) + " takes its turn with every other on the same line",
                    "add up within a work-group first, and use one atomic for each");
        } else if (pattern.efficiency(lineBytes) < WASTEFUL && pattern.linesPerWave() > 2) {
            return new Finding(
                    subject(op) + " is not coalesced: a wave touches " + Math.round(pattern.linesPerWave())
                            + " lines, and an instruction uses " + Digits.percent(pattern.efficiency(lineBytes))
                            + " of each",
                    op.bytes() > device.memory().loadBytes()
                            ? "use vectors of at most " + device.memory().loadBytes() + " bytes"
                            : "let neighbours in dimension 0 use neighbouring elements, if need be through a tile in local memory");
        } else if (fromDram > 0.5 && profile.busy(SharedResource.DRAM) > WASTEFUL) {
            return new Finding(
                    subject(op) + " is limited by DRAM's bandwidth",
                    "move fewer bytes: use a smaller type, or fuse this kernel with the next");
        } else if (cause == Stall.MEMORY_LATENCY) {
            return new Finding(
                    subject(op) + " waits for " + (fromDram > 0.5 ? "DRAM" : "a cache") + ", with "
                            + Figures.waves(profile.occupancy) + " resident",
                    moreInFlight("start several loads before using any"));
        }
        return fromDram > 0.5
                ? new Finding(subject(op) + " is limited by the requests that may be in flight", "move fewer bytes")
                : new Finding(
                        subject(op) + " is limited by the caches' bandwidth: " + Digits.percent(1 - fromDram)
                                + " of its lines were there",
                        device.localMemory() == null
                                ? "keep what is used again in registers"
                                : "keep what is used again in local memory or in registers");
    }

    private Finding arithmetic(Op op, Stall cause) {
        double active = profile.census.items(blockOf(op)) / profile.census.waves(blockOf(op)) / device.waveWidth();
        if (active < WASTEFUL) {
            return new Finding(
                    "only " + Digits.percent(active) + " of a wave's lanes are active here",
                    "let neighbours take the same path, in work-groups that are a multiple of " + device.waveWidth());
        } else if (op.type == ScalarType.DOUBLE
                && CompiledKernel.peakMultiplyAdds(device, op.type)
                        < CompiledKernel.peakMultiplyAdds(device, ScalarType.FLOAT)) {
            return new Finding(
                    "arithmetic on doubles is slower than on floats here",
                    "use float where it will do; a literal such as 0.5 without its f is a double");
        } else if (op.opcode == Opcode.DIV || op.opcode == Opcode.REM) {
            return new Finding(
                    "a division takes several instructions",
                    op.type.floating() ? "multiply by a reciprocal" : "divide by a constant, best a power of two");
        } else if (op.function != null && op.function.special + op.function.ordinary > 2 && !op.approximate) {
            return new Finding(
                    op.function + " takes many instructions", "use a native_ function where its accuracy will do");
        } else if (cause == Stall.DEPENDENCE) {
            return new Finding(
                    "each instruction waits for the result of the one before",
                    moreInFlight("keep several independent sums"));
        } else if (op.type.floating()) {
            return new Finding("arithmetic, at the rate that the device issues it", null);
        }
        return new Finding(
                op.opcode == Opcode.BRANCH ? "branches" : "arithmetic on integers and addresses",
                "unroll the loop, or move work out of it");
    }

    private String moreInFlight(String how) {
        return profile.occupancy.share() < 1
                ? how + ", or raise the occupancy, which is limited by " + profile.occupancy.limitedBy()
                : how;
    }

    private int blockOf(Op op) {
        return requireNonNull(blockOf.get(op));
    }
}
