package dev.dryrack.opencl.unit;

import dev.dryrack.opencl.compiler.Bundle;
import dev.dryrack.opencl.compiler.CompiledKernel;
import dev.dryrack.opencl.compiler.Instruction;
import dev.dryrack.opencl.hardware.Device;
import dev.dryrack.opencl.hardware.Unit;
import dev.dryrack.opencl.ir.AddressSpace;
import dev.dryrack.opencl.ir.SourcePosition;
import dev.dryrack.opencl.run.Interpreter;
import dev.dryrack.opencl.run.KernelLaunch;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/**
 * What a kernel does on a device. Each instruction costs what it did in the simulated window, times how often it really
 * runs. Cycles spent at barriers or with no wave to run follow from the others, so they keep their share.
 */
public final class KernelProfile {
    public final Device device;
    public final KernelLaunch launch;
    public final CompiledKernel kernel;
    public final Occupancy occupancy;
    public final Census census;

    /** By the id of an operation. */
    public final List<AccessPattern> patterns;

    public final Optional<SourcePosition> partialBarrier;

    /** What the simulation cost, in the units of {@link Work}. */
    public final long work;

    private final UnitTotals from;
    private final UnitTotals to;

    /** By instruction and then by cause, its share of the whole time. */
    private final double[] shares;

    /** By instruction, the lines that it moves to or from DRAM on the whole device. */
    private final double[] dramLines;

    /** By resource and then by instruction, the cycles held in the whole run. */
    private final double[][] held;

    private final double idleShare;
    private final double cycles;

    KernelProfile(
            Device device,
            KernelLaunch launch,
            CompiledKernel kernel,
            Occupancy occupancy,
            Census census,
            List<AccessPattern> patterns,
            Interpreter interpreter,
            UnitTotals from,
            UnitTotals to,
            long work) {
        this.device = device;
        this.launch = launch;
        this.kernel = kernel;
        this.occupancy = occupancy;
        this.census = census;
        this.patterns = patterns;
        this.from = from;
        this.to = to;
        this.work = work;

        partialBarrier = interpreter.partialBarrier();
        shares = new double[to.stalls().length];
        dramLines = new double[to.issued().length];
        held = new double[to.held().length][dramLines.length];
        Arrays.setAll(shares, at -> Math.max(0, to.stalls()[at] - from.stalls()[at]));
        double own = sum(at -> !follows(at));
        double meanPrice = own
                / Math.max(
                        1,
                        Arrays.stream(to.issued()).sum()
                                - Arrays.stream(from.issued()).sum());
        double left = 0;
        for (Bundle bundle : kernel.bundles) {
            for (Instruction instruction : bundle.instructions) {
                left += scale(instruction.id, bundle.block, meanPrice);
            }
        }
        double growth = sum(at -> !follows(at)) / own;
        Arrays.setAll(shares, at -> follows(at) ? shares[at] * growth : shares[at]);
        double idle = Math.max(0, to.idle() - from.idle()) * growth;
        double whole = sum(at -> true) + idle;
        Arrays.setAll(shares, at -> shares[at] / whole);
        idleShare = idle / whole;
        cycles = Math.max(1, to.cycle() + left / own * elapsed());
    }

    private static boolean follows(int at) {
        int cause = at % UnitTotals.CAUSES;
        return cause == Stall.BARRIER.ordinal() || cause == Stall.NO_WAVE.ordinal();
    }

    private double sum(IntPredicate which) {
        return IntStream.range(0, shares.length)
                .filter(which)
                .mapToDouble(at -> shares[at])
                .sum();
    }

    /** Scales an instruction's cycles from the window to the whole run, and gives those that were not simulated. */
    private double scale(int instruction, int block, double meanPrice) {
        long groups = launch.range().workGroups();
        double runs = census.wavesOnBusiest(block, (groups + device.computeUnits() - 1) / device.computeUnits());
        long seen = to.issued()[instruction] - from.issued()[instruction];
        double price = 0;
        for (int at = instruction * UnitTotals.CAUSES; at < (instruction + 1) * UnitTotals.CAUSES; at++) {
            if (!follows(at)) {
                double each =
                        seen > 0 ? shares[at] / seen : at % UnitTotals.CAUSES == Stall.ISSUE.ordinal() ? meanPrice : 0;
                shares[at] = each * runs;
                price += each;
            }
        }
        dramLines[instruction] = census.waves(block)
                * groups
                * (to.dramLines()[instruction] - from.dramLines()[instruction])
                / Math.max(1, seen);
        for (int resource = 0; resource < held.length; resource++) {
            held[resource][instruction] =
                    runs * (to.held()[resource][instruction] - from.held()[resource][instruction]) / Math.max(1, seen);
        }
        return price * (runs - to.issued()[instruction]);
    }

    private double elapsed() {
        return (double) Math.max(1, to.cycle() - from.cycle());
    }

    /** Of the whole kernel, on the compute unit with the most to do. */
    public double cycles() {
        return cycles;
    }

    public double microseconds() {
        return cycles / device.clock().megahertz();
    }

    public long simulatedCycles() {
        return to.cycle();
    }

    /** The share of the whole time that an instruction is to blame for, through one cause. */
    public double share(Instruction instruction, Stall cause) {
        return shares[instruction.id * UnitTotals.CAUSES + cause.ordinal()];
    }

    /** The share of the schedulers' cycles that each cause took. */
    public Map<Stall, Double> stalls() {
        Map<Stall, Double> stalls = new EnumMap<>(Stall.class);
        for (Stall cause : Stall.values()) {
            stalls.put(
                    cause,
                    sum(at -> at % UnitTotals.CAUSES == cause.ordinal()) + (cause == Stall.NO_WAVE ? idleShare : 0));
        }
        return stalls;
    }

    public double dramBytes(Instruction instruction) {
        return dramLines[instruction.id] * device.memory().lineBytes();
    }

    public double dramBytes() {
        return Arrays.stream(dramLines).sum() * device.memory().lineBytes();
    }

    /** The share of the simulated window that each unit was busy. */
    public Map<Unit, Double> busy() {
        Map<Unit, Double> busy = new EnumMap<>(Unit.class);
        for (Unit unit : Unit.values()) {
            double taken = to.unitCycles()[unit.ordinal()] - from.unitCycles()[unit.ordinal()];
            busy.put(unit, Math.min(1, taken / elapsed() / device.issue().schedulers()));
        }
        return busy;
    }

    /** The share of the whole time that a resource is busy. */
    public double busy(SharedResource resource) {
        return Math.min(1, Arrays.stream(held[resource.ordinal()]).sum() / cycles);
    }

    /** By the id of an instruction, its share of the time that a resource is busy. */
    public double[] usersOf(SharedResource resource) {
        double all = Arrays.stream(held[resource.ordinal()]).sum();
        return Arrays.stream(held[resource.ordinal()]).map(own -> own / all).toArray();
    }

    /** The share of lines that each cache gave, with DRAM last. */
    public List<Double> served() {
        return IntStream.range(0, to.served().length)
                .mapToObj(level -> (to.served()[level] - from.served()[level]) / lines())
                .toList();
    }

    /** The share of lines that were fetched from DRAM though already on their way. */
    public double refetched() {
        return (to.refetches() - from.refetches()) / lines();
    }

    private double lines() {
        return (double) Math.max(
                1,
                Arrays.stream(to.served()).sum() - Arrays.stream(from.served()).sum());
    }

    /** How many times longer than its size needs the worst access to local memory takes. */
    public int bankConflict() {
        return (int) Math.round(launch.code().ops().stream()
                .filter(op -> op.onMemory() && op.space == AddressSpace.LOCAL)
                .mapToDouble(op -> patterns.get(op.id).conflict())
                .max()
                .orElse(1));
    }

    public double instructionsPerTurn() {
        return overBundles(bundle -> census.waves(bundle.block) * bundle.instructions.length)
                / overBundles(bundle -> census.waves(bundle.block));
    }

    /** The share of the issued waves' lanes that did a work-item's work. */
    public double activeLanes() {
        return overBundles(bundle -> census.items(bundle.block))
                / overBundles(bundle -> census.waves(bundle.block))
                / device.waveWidth();
    }

    private double overBundles(ToDoubleFunction<Bundle> measure) {
        return Arrays.stream(kernel.bundles).mapToDouble(measure).sum();
    }
}
