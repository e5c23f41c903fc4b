package dev.dryrack.opencl;

import static dev.dryrack.opencl.Figures.percent;
import static java.util.Objects.requireNonNullElse;

import dev.dryrack.kind.Measurable;
import dev.dryrack.kind.Outcome;
import dev.dryrack.opencl.benchmark.Benchmark;
import dev.dryrack.opencl.benchmark.Benchmarks;
import dev.dryrack.opencl.benchmark.OpenClSpec;
import dev.dryrack.opencl.compiler.CompiledKernel;
import dev.dryrack.opencl.hardware.Device;
import dev.dryrack.opencl.hardware.LocalMemory;
import dev.dryrack.opencl.hardware.Unit;
import dev.dryrack.opencl.kernel.Buffer;
import dev.dryrack.opencl.kernel.DataType;
import dev.dryrack.opencl.kernel.Kernel;
import dev.dryrack.opencl.unit.Occupancy;
import dev.dryrack.opencl.unit.KernelProfile;
import dev.dryrack.opencl.unit.Stall;
import dev.dryrack.schema.Names;
import java.util.Collections;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Says why a simulated kernel takes the time that it does. */
record KernelReport(Device device, OpenClSpec spec, CompiledKernel program, KernelProfile profile) {
    /** A resource that is busy for this share of the time is what limits the kernel. */
    private static final double SATURATED = 0.85;

    /** @param pointer to the machine's value that sets the limit */
    private record Limit(String words, String pointer) {}

    double microseconds() {
        return kernelMicroseconds() + (launch() ? device.launchLatency().microseconds() : 0);
    }

    void addTo(Outcome.Builder outcome) {
        Limit limit = limit();
        outcome.bottleneck(limit.words() + waste()).decidedBy(limit.pointer());
        if (launch()) {
            outcome.share("launch", device.launchLatency().microseconds());
        }
        Map<String, Double> stalls = new LinkedHashMap<>();
        double whole = profile.stalls().values().stream()
                .mapToDouble(Double::doubleValue)
                .sum();
        profile.stalls().forEach((stall, share) -> {
            if (share > 0) {
                stalls.put(stall.toString(), share / whole);
                outcome.share(stall.toString(), share / whole * kernelMicroseconds());
            }
        });
        addPeak(outcome);
        outcome.detail("occupancy", profile.occupancy())
                .detail("stalls", stalls)
                .detail("busy", busy())
                .detail("linesServedBy", served())
                .detail("registers", program.registers())
                .detail("spilledBytes", program.spilledBytes())
                .detail("instructionsPerTurn", profile.instructionsPerTurn())
                .detail("activeLanes", profile.activeLanes())
                .detail("bankConflict", profile.bankConflict())
                .detail("cycles", Math.round(profile.cycles()))
                .detail("simulatedCycles", profile.simulatedCycles());
        if (chase()) {
            outcome.detail("latencyCycles", profile.cycles() / Figures.chasedLoads(program.kernel()));
        }
        if (spec.benchmark().equals("scheduling")) {
            outcome.warning(
                    spec.chains() == 1
                            ? "one chain has only one order; give chains of 2 or more"
                            : "a real compiler may reorder more than this device's compiler.lookahead does");
        }
        if (spec.device() != null && spec.target() == Measurable.Target.SIMULATOR) {
            outcome.warning("device has no effect unless target is device");
        }
    }

    /** The peak is that of the resource which, at its data sheet's rate, would take longest over the useful work. */
    private void addPeak(Outcome.Builder outcome) {
        Kernel kernel = program.kernel();
        double unitCycles = device.computeUnits() * device.clock().megahertz();
        Map<String, Double> least = new LinkedHashMap<>();
        if (kernel.operations() > 0) {
            least.put("peak arithmetic", kernel.operations() / 2 / peakMultiplyAdds() / unitCycles);
        }
        LocalMemory local = device.localMemory();
        if (kernel.bytesOf(Buffer.Role.STREAM) > 0) {
            least.put(
                    "peak memory bandwidth",
                    kernel.bytes() / device.memory().bandwidth().bytesPerMicrosecond());
        } else if (chase()) {
            least.put(
                    "the nearest cache's latency",
                    Figures.chasedLoads(kernel)
                            * device.caches().get(0).latency()
                            / device.clock().megahertz());
        } else if (kernel.bytes() > 0) {
            double perCycle = local == null ? device.caches().get(0).bytesPerCycle() : local.banks() * Integer.BYTES;
            least.put("peak local bandwidth", kernel.bytes() / perCycle / unitCycles);
        } else if (launch()) {
            least.put("the launch", device.launchLatency().microseconds() / kernel.workItems());
        }
        Map.Entry<String, Double> peak = Collections.max(least.entrySet(), Map.Entry.comparingByValue());
        double bound = peak.getValue() * kernel.workItems();
        outcome.bound(peak.getKey(), bound, microseconds()).detail("shareOfPeak", bound / microseconds());
    }

    /** Two streams of equal length go at the slower one's pace if they have a unit each, and else take turns. */
    private double peakMultiplyAdds() {
        List<DataType> types =
                List.copyOf(Benchmarks.of(spec).needs(spec).types().values());
        Map<Unit, Double> cyclesEach = new EnumMap<>(Unit.class);
        for (DataType type : types) {
            cyclesEach.merge(CompiledKernel.unitOf(device, type), 1 / CompiledKernel.peakMultiplyAdds(device, type), Double::sum);
        }
        return types.size() / Collections.max(cyclesEach.values());
    }

    private Limit limit() {
        if (launch() && device.launchLatency().microseconds() > kernelMicroseconds()) {
            return new Limit("the launch: " + device.launchLatency() + " before the kernel starts", "/launchLatency");
        }
        if (chase()) {
            int level = profile.served().indexOf(Collections.max(profile.served()));
            return new Limit(
                    "latency: " + levelName(level) + " serves "
                            + percent(profile.served().get(level)) + " of the loads",
                    level < device.caches().size() ? "/caches/" + level + "/latency" : "/memory/latency");
        }
        if (profile.dramBusy() >= SATURATED) {
            return new Limit(
                    "memory bandwidth: DRAM is " + percent(profile.dramBusy()) + " busy", "/memory/efficiency");
        }
        if (profile.banksBusy() >= SATURATED) {
            return new Limit(
                    "local memory: its banks are " + percent(profile.banksBusy()) + " busy", "/localMemory/banks");
        }
        Map.Entry<Unit, Double> busiest = Collections.max(profile.busy().entrySet(), Map.Entry.comparingByValue());
        Stall worst = profile.stalls().entrySet().stream()
                .filter(stall -> stall.getKey() != Stall.ISSUE || stall.getValue() >= SATURATED)
                .max(Map.Entry.comparingByValue())
                .orElseThrow()
                .getKey();
        if (busiest.getValue() >= SATURATED || worst == Stall.PIPELINE) {
            return new Limit(
                    "pipeline: the " + Names.of(busiest.getKey()) + " unit is " + percent(busiest.getValue()) + " busy",
                    pipeline() + "/lanes");
        }
        String when = " in " + percent(profile.stalls().getOrDefault(worst, 0.0)) + " of cycles";
        Occupancy occupancy = profile.occupancy();
        String waves = worst + when + ", with " + occupancy.waves() + " waves resident (limited by "
                + occupancy.limitedBy() + ")";
        return switch (worst) {
            case ISSUE, PIPELINE ->
                new Limit(
                        String.format(
                                Locale.ROOT,
                                "issue: a turn fills %.2f of %d slots, and the schedulers issue%s",
                                profile.instructionsPerTurn(),
                                device.issue().slots(),
                                when),
                        "/issue/slots");
            case DEPENDENCE -> new Limit("dependences: " + waves, pipeline() + "/latency");
            case MEMORY_LATENCY, SPILL -> new Limit("memory latency: " + waves, "/memory/latency");
            case MEMORY_QUEUE ->
                new Limit("requests in flight or cache bandwidth: " + worst + when, "/memory/requestsInFlight");
            case LOCAL_LATENCY, BANKS -> new Limit("local memory: " + waves, "/localMemory/latency");
            case BARRIER, NO_WAVE -> new Limit("occupancy: " + waves, "/workGroups/turnover");
        };
    }

    /** Work that keeps the hardware busy and is of no use. */
    private String waste() {
        StringBuilder words = new StringBuilder();
        if (profile.activeLanes() < 0.95 && !chase()) {
            words.append("; only " + percent(profile.activeLanes()) + " of lanes are active");
        }
        if (program.spilledBytes() > 0) {
            words.append("; a work-item spills " + program.spilledBytes() + " bytes of registers");
        }
        int elementBytes = spec.type().bytes() * spec.vectorWidth();
        int fetched = Math.min(device.memory().lineBytes(), elementBytes * requireNonNullElse(spec.stride(), 1));
        if (spec.benchmark().equals("bandwidth") && fetched > elementBytes) {
            words.append("; the stride leaves only " + percent((double) elementBytes / fetched) + " of each line used");
        }
        if (profile.refetched() > 0.1) {
            words.append("; " + percent(profile.refetched()) + " of requests fetch a line again");
        }
        if (profile.bankConflict() > 1) {
            words.append("; " + profile.bankConflict() + "-way bank conflicts");
        }
        return words.toString();
    }

    private String pipeline() {
        return switch (spec.type()) {
            case FLOAT -> "/pipelines/fp32";
            case DOUBLE -> "/pipelines/fp64";
            case HALF -> "/pipelines/fp16";
            case INT -> "/pipelines/multiply";
        };
    }

    private Map<String, Double> busy() {
        Map<String, Double> busy = new LinkedHashMap<>();
        profile.busy().forEach((unit, share) -> busy.put(Names.of(unit), share));
        busy.put("banks", profile.banksBusy());
        busy.put("dram", profile.dramBusy());
        busy.values().removeIf(share -> share == 0);
        return busy;
    }

    private Map<String, Double> served() {
        Map<String, Double> served = new LinkedHashMap<>();
        for (int level = 0; level < profile.served().size(); level++) {
            served.merge(levelName(level), profile.served().get(level), Double::sum);
        }
        return served;
    }

    private String levelName(int level) {
        return level < device.caches().size() ? device.caches().get(level).name() : "DRAM";
    }

    private double kernelMicroseconds() {
        return profile.cycles() / device.clock().megahertz();
    }

    private boolean launch() {
        return Figures.has(spec, Benchmark.Figure.LAUNCH);
    }

    private boolean chase() {
        return Figures.has(spec, Benchmark.Figure.LATENCY);
    }
}
