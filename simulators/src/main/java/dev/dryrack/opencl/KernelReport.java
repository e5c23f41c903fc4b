package dev.dryrack.opencl;

import static dev.dryrack.units.Digits.percent;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.dryrack.kind.Artifact;
import dev.dryrack.kind.Measurable;
import dev.dryrack.kind.Outcome;
import dev.dryrack.opencl.benchmark.Benchmark;
import dev.dryrack.opencl.benchmark.KernelRecipe;
import dev.dryrack.opencl.benchmark.OpenClSpec;
import dev.dryrack.opencl.compiler.CompiledKernel;
import dev.dryrack.opencl.compiler.Instruction;
import dev.dryrack.opencl.hardware.Device;
import dev.dryrack.opencl.hardware.Unit;
import dev.dryrack.opencl.unit.KernelProfile;
import dev.dryrack.opencl.unit.Occupancy;
import dev.dryrack.opencl.unit.SharedResource;
import dev.dryrack.opencl.unit.Stall;
import dev.dryrack.schema.Names;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** Says why a simulated kernel takes the time that it does. */
record KernelReport(Device device, OpenClSpec spec, KernelRecipe recipe, KernelProfile profile) {
    /** A resource that is busy for this share of the time is what limits the kernel. */
    static final double SATURATED = 0.85;

    /** @param pointer to the machine's value that sets the limit */
    private record Limiter(String words, String pointer) {}

    Outcome outcome() {
        double microseconds =
                profile.microseconds() + (launch() ? device.launchLatency().microseconds() : 0);
        Outcome.Builder outcome = Figures.of(spec, recipe, microseconds);
        List<KernelDetails.LineCost> lines =
                LineAdvice.of(profile, recipe.source().lines());
        Limiter limiter = limiter();
        outcome.bottleneck(
                        limiter.words() + waste() + (spec.custom() && !lines.isEmpty() ? costliest(lines.get(0)) : ""))
                .decidedBy(limiter.pointer());
        if (launch()) {
            outcome.share("launch", device.launchLatency().microseconds());
        }
        Map<String, Double> stalls = new LinkedHashMap<>();
        profile.stalls().forEach((stall, share) -> {
            if (share > 0) {
                stalls.put(stall.toString(), share);
                outcome.share(stall.toString(), share * profile.microseconds());
            }
        });
        warn(outcome);
        Peaks peaks = new Peaks(spec, recipe, profile);
        Map.Entry<String, Double> peak = peaks.tightest();
        CompiledKernel kernel = profile.kernel;
        return outcome.bound(peak.getKey(), peak.getValue(), microseconds)
                .details(new KernelDetails(
                        recipe.range().workGroups(),
                        Figures.operationsPerByte(recipe),
                        null,
                        null,
                        null,
                        null,
                        null,
                        null,
                        null,
                        profile.occupancy,
                        stalls,
                        busy(),
                        served(),
                        peak.getValue() / microseconds,
                        peaks.roofline(),
                        lines,
                        kernel.registers,
                        kernel.spilledBytes,
                        profile.instructionsPerTurn(),
                        profile.activeLanes(),
                        profile.bankConflict(),
                        Math.round(profile.cycles()),
                        profile.simulatedCycles(),
                        profile.census.samples(),
                        chase() ? profile.cycles() / Figures.chasedLoads(recipe) : null))
                .artifact(Artifact.kept("listing.txt", () -> kernel.listing().getBytes(UTF_8)))
                .build();
    }

    private static String costliest(KernelDetails.LineCost line) {
        return ". Line " + line.line() + " takes " + percent(line.share()) + ": " + line.reason();
    }

    private void warn(Outcome.Builder outcome) {
        if (spec.benchmark().equals("scheduling")) {
            outcome.warning(
                    spec.chains() == 1
                            ? "one chain has only one order; give chains of 2 or more"
                            : "a real compiler may reorder more than this device's compiler.lookahead does");
        }
        if (spec.device() != null && spec.target() == Measurable.Target.SIMULATOR) {
            outcome.warning("device has no effect unless target is device");
        }
        if (spec.custom() && profile.microseconds() < device.launchLatency().microseconds()) {
            outcome.warning("a launch takes " + device.launchLatency()
                    + ", which is longer than this kernel and is not in its time");
        }
        profile.partialBarrier.ifPresent(
                barrier -> outcome.warning("only some work-items of a work-group reach the barrier on line "
                        + barrier.line() + ", which OpenCL leaves undefined; a real device may hang"));
    }

    private Limiter limiter() {
        if (launch() && device.launchLatency().microseconds() > profile.microseconds()) {
            return new Limiter("the launch: " + device.launchLatency() + " before the kernel starts", "/launchLatency");
        }
        if (chase()) {
            List<Double> served = profile.served();
            int level = served.indexOf(Collections.max(served));
            return new Limiter(
                    "latency: " + levelName(level) + " serves " + percent(served.get(level)) + " of the loads",
                    level < device.caches().size() ? "/caches/" + level + "/latency" : "/memory/latency");
        }
        if (profile.busy(SharedResource.DRAM) >= SATURATED) {
            return new Limiter(
                    "memory bandwidth: DRAM is " + percent(profile.busy(SharedResource.DRAM)) + " busy",
                    "/memory/efficiency");
        }
        if (profile.busy(SharedResource.BANKS) >= SATURATED) {
            return new Limiter(
                    "local memory: its banks are " + percent(profile.busy(SharedResource.BANKS)) + " busy",
                    "/localMemory/banks");
        }
        if (profile.busy(SharedResource.CACHE) >= SATURATED) {
            return new Limiter(
                    "cache bandwidth: " + levelName(0) + " is " + percent(profile.busy(SharedResource.CACHE)) + " busy",
                    "/caches/0/bytesPerCycle");
        }
        Map.Entry<Unit, Double> busiest = Collections.max(profile.busy().entrySet(), Map.Entry.comparingByValue());
        Map.Entry<Stall, Double> worst = profile.stalls().entrySet().stream()
                .filter(stall -> stall.getKey() != Stall.ISSUE || stall.getValue() >= SATURATED)
                .max(Map.Entry.comparingByValue())
                .orElseThrow();
        if (busiest.getValue() >= SATURATED || worst.getKey() == Stall.PIPELINE) {
            return new Limiter(
                    "pipeline: the " + Names.of(busiest.getKey()) + " unit is " + percent(busiest.getValue()) + " busy",
                    pipeline(Stall.PIPELINE, Stall.ISSUE) + "/lanes");
        }
        return stalled(worst.getKey(), " in " + percent(worst.getValue()) + " of cycles");
    }

    private Limiter stalled(Stall worst, String when) {
        Occupancy occupancy = profile.occupancy;
        String waves = worst + when + ", with " + Figures.waves(occupancy) + " resident (limited by "
                + occupancy.limitedBy() + ")";
        return switch (worst) {
            case ISSUE, PIPELINE ->
                new Limiter(
                        String.format(
                                Locale.ROOT,
                                "issue: a turn fills %.2f of %d slots, and the schedulers issue%s",
                                profile.instructionsPerTurn(),
                                device.issue().slots(),
                                when),
                        "/issue/slots");
            case DEPENDENCE -> new Limiter("dependences: " + waves, pipeline(worst) + "/latency");
            case MEMORY_LATENCY, SPILL -> new Limiter("memory latency: " + waves, "/memory/latency");
            case MEMORY_QUEUE ->
                new Limiter(
                        "requests in flight or cache bandwidth: " + worst + when,
                        profile.served().get(device.caches().size()) > 0.5
                                ? "/memory/requestsInFlight"
                                : "/caches/0/bytesPerCycle");
            case LOCAL_LATENCY, BANKS -> new Limiter("local memory: " + waves, "/localMemory/latency");
            case BARRIER, NO_WAVE -> new Limiter("occupancy: " + waves, "/workGroups/turnover");
        };
    }

    /** Work that keeps the hardware busy and is of no use. */
    private String waste() {
        StringBuilder words = new StringBuilder();
        if (profile.activeLanes() < 0.95 && !chase()) {
            words.append("; only " + percent(profile.activeLanes()) + " of lanes are active");
        }
        if (profile.kernel.spilledBytes > 0) {
            words.append("; a work-item spills " + profile.kernel.spilledBytes + " bytes of registers");
        }
        int fetched = Math.min(device.memory().lineBytes(), spec.vectorBytes() * requireNonNullElse(spec.stride(), 1));
        if (spec.benchmark().equals("bandwidth") && fetched > spec.vectorBytes()) {
            words.append("; the stride leaves only " + percent((double) spec.vectorBytes() / fetched)
                    + " of each line used");
        }
        if (profile.refetched() > 0.1) {
            words.append("; " + percent(profile.refetched()) + " of requests fetch a line again");
        }
        if (profile.bankConflict() > 1) {
            words.append("; " + profile.bankConflict() + "-way bank conflicts");
        }
        return words.toString();
    }

    /** The pointer to the pipeline whose instructions are most to blame for those stalls. */
    private String pipeline(Stall... causes) {
        Map<String, Double> shares = new TreeMap<>();
        for (Instruction instruction : profile.kernel.instructions) {
            for (Stall cause : causes) {
                shares.merge(
                        device.pipelines().nameOf(instruction.pipeline),
                        profile.share(instruction, cause),
                        Double::sum);
            }
        }
        return "/pipelines/"
                + Collections.max(shares.entrySet(), Map.Entry.comparingByValue())
                        .getKey();
    }

    private Map<String, Double> busy() {
        Map<String, Double> busy = new LinkedHashMap<>();
        profile.busy().forEach((unit, share) -> busy.put(Names.of(unit), share));
        busy.put("cache", profile.busy(SharedResource.CACHE));
        busy.put("banks", profile.busy(SharedResource.BANKS));
        busy.put("dram", profile.busy(SharedResource.DRAM));
        busy.values().removeIf(share -> share == 0);
        return busy;
    }

    private Map<String, Double> served() {
        List<Double> shares = profile.served();
        Map<String, Double> served = new LinkedHashMap<>();
        for (int level = 0; level < shares.size(); level++) {
            served.merge(levelName(level), shares.get(level), Double::sum);
        }
        return served;
    }

    private String levelName(int level) {
        return level < device.caches().size() ? device.caches().get(level).name() : "DRAM";
    }

    private boolean launch() {
        return Figures.has(spec, Benchmark.Figure.LAUNCH);
    }

    private boolean chase() {
        return Figures.has(spec, Benchmark.Figure.LATENCY);
    }
}
