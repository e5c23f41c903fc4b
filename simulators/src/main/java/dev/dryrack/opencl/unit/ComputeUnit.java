package dev.dryrack.opencl.unit;

import dev.dryrack.kind.Context;
import dev.dryrack.opencl.compiler.Bundle;
import dev.dryrack.opencl.compiler.CompiledKernel;
import dev.dryrack.opencl.compiler.Instruction;
import dev.dryrack.opencl.hardware.Device;
import dev.dryrack.opencl.hardware.Issue;
import dev.dryrack.opencl.hardware.Unit;
import dev.dryrack.schema.InvalidInputException;
import java.util.Arrays;
import java.util.function.BooleanSupplier;
import java.util.function.LongFunction;

/**
 * Replays work-groups' traces on one compute unit, cycle by cycle. In its turn a scheduler issues its oldest wave whose
 * operands and pipelines are ready. Every latency is known at issue, so cycles in which nothing can issue are jumped over.
 */
final class ComputeUnit {
    /** How far ahead of the memory system and the banks their queues let instructions issue. */
    private static final int QUEUED_CYCLES = 16;

    private static final int TURNS_A_CHECKPOINT = 4096;

    private final Device device;
    private final Issue issue;
    private final CompiledKernel kernel;
    private final Bundle[] bundles;
    private final WaveScheduler[] schedulers;
    private final MemorySystem memory;
    private final int localLatency;
    private final LongFunction<WaveTrace[]> traces;

    /** For each bundle, whether it needs the memory system, and whether it needs the banks. */
    private final boolean[] global;

    private final boolean[] local;
    private final long[] issued;
    private final long[] dramLines;
    private final double[] stalls;
    private final double[][] held;
    private final double[] unitCycles = new double[Unit.values().length];
    private final long groups;
    private long started;
    private long retired;
    private long now;
    private long turns;
    private long tracedTurns;
    private long banksFree;

    private int lastChosen;

    /** The instructions that last took the memory system and the banks, which those who queue there wait for. */
    private int lastGlobal;

    private int lastLocal;

    /** @param traces of the work-groups that it runs, by their turn */
    ComputeUnit(
            Device device,
            CompiledKernel kernel,
            MemorySystem memory,
            Occupancy occupancy,
            long groups,
            LongFunction<WaveTrace[]> traces) {
        this.device = device;
        this.kernel = kernel;
        this.memory = memory;
        this.groups = groups;
        this.traces = traces;
        issue = device.issue();
        bundles = kernel.bundles;
        localLatency = device.localMemory() == null ? 0 : device.localMemory().latency();
        global = new boolean[bundles.length];
        local = new boolean[bundles.length];
        for (int at = 0; at < bundles.length; at++) {
            for (Instruction instruction : bundles[at].instructions) {
                boolean banked = instruction.access >= 0 && device.inScratchpad(instruction.op.space);
                local[at] |= banked;
                global[at] |= !banked && (instruction.access >= 0 || instruction.kind == Instruction.Kind.SPILL);
            }
        }
        issued = new long[kernel.instructions.size()];
        dramLines = new long[issued.length];
        held = new double[SharedResource.values().length][issued.length];
        stalls = new double[issued.length * UnitTotals.CAUSES];
        schedulers = new WaveScheduler[issue.schedulers()];
        Arrays.setAll(schedulers, unused -> new WaveScheduler(occupancy.waves()));
        while (started < occupancy.groups()) {
            startGroup(0);
        }
    }

    /** Runs until it has taken that many turns in all, or is told that it has done enough, or has finished. */
    void run(long untilTurns, BooleanSupplier enough, Context context) {
        for (long step = 0; turns < untilTurns && !finished() && !enough.getAsBoolean(); step++) {
            if (step % TURNS_A_CHECKPOINT == 0) {
                context.checkpoint();
            }
            WaveScheduler first = schedulers[0];
            for (WaveScheduler scheduler : schedulers) {
                first = scheduler.nextTurn < first.nextTurn ? scheduler : first;
            }
            now = first.nextTurn;
            if (now >= Wave.NEVER / 2) {
                throw new InvalidInputException(
                        "/overrides", "this device is so slow that its cycles cannot be counted");
            }
            takeTurn(first);
        }
    }

    boolean finished() {
        return retired == groups;
    }

    /** The bundles and lines that it has simulated. */
    long work() {
        return turns + memory.requests();
    }

    /** The turns in the traces of the work-groups that it has started. */
    long tracedTurns() {
        return tracedTurns;
    }

    UnitTotals totals() {
        long cycle = finished() ? Math.max(now + 1, Math.max(banksFree, memory.drained())) : now;
        long idle = 0;
        double[] cycles = stalls.clone();
        for (WaveScheduler scheduler : schedulers) {
            idle += scheduler.count == 0 ? Math.max(0, now - scheduler.accounted) : 0;
        }
        // What is still queued at the end holds up every scheduler.
        boolean banks = banksFree > memory.drained();
        cycles[
                        (banks ? lastLocal : lastGlobal) * UnitTotals.CAUSES
                                + (banks ? Stall.BANKS : Stall.MEMORY_QUEUE).ordinal()] +=
                (double) Math.max(0, cycle - now - 1) * schedulers.length;
        return new UnitTotals(
                cycle,
                turns,
                issued.clone(),
                cycles,
                idle,
                dramLines.clone(),
                unitCycles.clone(),
                Arrays.stream(held).map(double[]::clone).toArray(double[][]::new),
                memory.served(),
                memory.refetches());
    }

    private void takeTurn(WaveScheduler scheduler) {
        long soonest = Wave.NEVER;
        int chosen = 0;
        scheduler.nextTurn = Wave.NEVER;
        for (int position = 0; position < scheduler.count && chosen < issue.waves(); position++) {
            Wave wave = scheduler.waves[position];
            if (wave.ready >= soonest) {
                continue;
            }
            long unitsFree = scheduler.unitsFree(bundles[wave.next]);
            long memoryFree = memoryFree(wave.next);
            long ready = Math.max(wave.ready, Math.max(unitsFree, memoryFree));
            if (ready > now) {
                soonest = Math.min(soonest, ready);
                continue;
            }
            if (chosen++ == 0) {
                account(scheduler, wave, unitsFree, memoryFree);
            }
            execute(scheduler, wave);
            if (!advance(wave)) {
                scheduler.remove(position--);
                retire(wave.group);
            }
        }
        wake(scheduler, chosen > 0 ? now + 1 : soonest);
    }

    private long memoryFree(int at) {
        return Math.max(global[at] ? memory.free() : 0, local[at] ? banksFree : 0) - QUEUED_CYCLES;
    }

    /** Puts the cycles since the scheduler last issued down to what held up the wave that it issues now. */
    private void account(WaveScheduler scheduler, Wave wave, long unitsFree, long memoryFree) {
        Bundle bundle = bundles[wave.next];
        long idle = now - scheduler.accounted;
        long busy = Math.max(0, Math.min(idle, unitsFree - scheduler.accounted));
        blame(scheduler.lastUser[bundle.units[0]], Stall.PIPELINE.ordinal(), (double) busy);
        if (memoryFree <= wave.ready) {
            blame(wave.culprit, wave.cause, (double) (idle - busy));
        } else if (local[wave.next]) {
            blame(lastLocal, Stall.BANKS.ordinal(), (double) (idle - busy));
        } else {
            blame(lastGlobal, Stall.MEMORY_QUEUE.ordinal(), (double) (idle - busy));
        }
        for (Instruction instruction : bundle.instructions) {
            blame(instruction.id, Stall.ISSUE.ordinal(), (double) issue.cadence() / bundle.instructions.length);
        }
        scheduler.accounted = now + issue.cadence();
    }

    private void blame(int instruction, int cause, double cycles) {
        stalls[instruction * UnitTotals.CAUSES + cause] += cycles;
    }

    private void execute(WaveScheduler scheduler, Wave wave) {
        Bundle bundle = bundles[wave.next];
        turns++;
        wave.waitUntil(now + issue.waveGap(), Stall.DEPENDENCE, bundle.instructions[0].id);
        for (int slot = 0; slot < bundle.instructions.length; slot++) {
            Instruction instruction = bundle.instructions[slot];
            int unit = bundle.units[slot];
            scheduler.unitFree[unit] = Math.max(scheduler.unitFree[unit], (double) now) + bundle.intervals[slot];
            scheduler.lastUser[unit] = instruction.id;
            unitCycles[unit] += bundle.intervals[slot];
            issued[instruction.id]++;
            if (instruction.access >= 0 || instruction.kind == Instruction.Kind.SPILL) {
                access(instruction, wave);
            } else {
                wave.write(instruction, now, now + instruction.pipeline.latency(), Stall.DEPENDENCE);
            }
        }
    }

    private void access(Instruction instruction, Wave wave) {
        long linesBefore = memory.dramLines();
        double dramBefore = memory.dram().busyCycles();
        double portBefore = memory.portCycles();
        if (instruction.kind == Instruction.Kind.SPILL) {
            wave.write(instruction, now, memory.spill(now), Stall.SPILL);
        } else {
            int from = wave.trace.starts[wave.record + instruction.access];
            int to = wave.trace.starts[wave.record + instruction.access + 1];
            if (device.inScratchpad(instruction.op.space)) {
                int passes = WaveTrace.costOf(wave.trace.entries[from]);
                banksFree = Math.max(banksFree, now) + passes;
                held[SharedResource.BANKS.ordinal()][instruction.id] += passes;
                lastLocal = instruction.id;
                wave.write(instruction, now, banksFree - 1 + localLatency, Stall.LOCAL_LATENCY);
                return;
            }
            long arrival = memory.access(instruction.kind, wave.trace.entries, from, to, now);
            wave.write(instruction, now, arrival, Stall.MEMORY_LATENCY);
            if (device.memory().blockingGathers() && gathers(instruction, to - from)) {
                wave.waitUntil(Math.max(wave.ready, arrival), Stall.MEMORY_LATENCY, instruction.id);
            }
        }
        lastGlobal = instruction.id;
        dramLines[instruction.id] += memory.dramLines() - linesBefore;
        held[SharedResource.DRAM.ordinal()][instruction.id] += memory.dram().busyCycles() - dramBefore;
        held[SharedResource.CACHE.ordinal()][instruction.id] += memory.portCycles() - portBefore;
    }

    /** Whether a load's lanes are further apart than consecutive scalars, aligned or not. */
    private boolean gathers(Instruction load, int lines) {
        int consecutive = (device.waveWidth() * load.op.type.bytes() - 1)
                        / device.memory().lineBytes()
                + 1;
        return load.kind == Instruction.Kind.LOAD && lines > consecutive + (load.op.width() == 1 ? 1 : 0);
    }

    /** Moves a wave past the bundle that it has issued, and tells whether it has more to do. */
    private boolean advance(Wave wave) {
        Bundle bundle = bundles[wave.next++];
        if (wave.next == kernel.blockStarts[bundle.block + 1]) {
            if (++wave.step == wave.trace.blockCount) {
                return false;
            }
            wave.record += kernel.accesses[bundle.block];
            int target = kernel.blockStarts[wave.trace.blocks[wave.step]];
            if (target != wave.next) {
                wave.ready =
                        Math.max(wave.ready, now + device.pipelines().scalar().latency());
            }
            wave.next = target;
        }
        wave.awaitOperands(bundles[wave.next]);
        if (bundle.instructions[0].kind == Instruction.Kind.BARRIER) {
            wave.waitUntil(Wave.NEVER, Stall.BARRIER, bundle.instructions[0].id);
            wave.group.atBarrier++;
            release(wave.group);
        }
        return true;
    }

    /** Lets the waves at a barrier go on, if no other is left to come. */
    private void release(Wave.Cohort group) {
        if (group.atBarrier > 0 && group.atBarrier == group.running) {
            group.atBarrier = 0;
            for (Wave member : group.waves) {
                if (member.ready == Wave.NEVER) {
                    member.ready = now + device.pipelines().scalar().latency();
                    member.awaitOperands(bundles[member.next]);
                    wake(schedulers[member.scheduler], member.ready);
                }
            }
        }
    }

    private void retire(Wave.Cohort group) {
        if (--group.running > 0) {
            release(group);
            return;
        }
        retired++;
        if (started < groups) {
            startGroup(now + 1 + device.workGroups().turnover());
        }
    }

    private void startGroup(long cycle) {
        Wave.Cohort group = new Wave.Cohort();
        for (WaveTrace trace : traces.apply(started++)) {
            Wave wave = new Wave(group, emptiestScheduler(), trace, kernel.scoreboardEntries, issue.window());
            wave.next = kernel.blockStarts[trace.blocks[0]];
            wave.waitUntil(cycle, Stall.NO_WAVE, 0);
            group.waves.add(wave);
            group.running++;
            schedulers[wave.scheduler].add(wave);
            wake(schedulers[wave.scheduler], cycle);
            for (int step = 0; step < trace.blockCount; step++) {
                tracedTurns += kernel.bundlesIn(trace.blocks[step]);
            }
        }
    }

    private int emptiestScheduler() {
        int best = (lastChosen + 1) % schedulers.length;
        for (int step = 2; step <= schedulers.length; step++) {
            int other = (lastChosen + step) % schedulers.length;
            best = schedulers[other].count < schedulers[best].count ? other : best;
        }
        lastChosen = best;
        return best;
    }

    /** Gives a scheduler a turn at that cycle, or as soon after as its cadence allows. */
    private void wake(WaveScheduler scheduler, long cycle) {
        int cadence = issue.cadence();
        long turn = cadence == 1 ? cycle : (cycle + cadence - 1) / cadence * cadence;
        scheduler.nextTurn = Math.min(scheduler.nextTurn, turn);
    }
}
