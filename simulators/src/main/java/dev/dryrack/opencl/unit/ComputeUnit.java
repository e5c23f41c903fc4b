package dev.dryrack.opencl.unit;

import dev.dryrack.kind.Context;
import dev.dryrack.opencl.compiler.Bundle;
import dev.dryrack.opencl.compiler.Instruction;
import dev.dryrack.opencl.compiler.CompiledKernel;
import dev.dryrack.opencl.hardware.Device;
import dev.dryrack.opencl.hardware.Issue;
import dev.dryrack.opencl.hardware.Unit;
import dev.dryrack.opencl.kernel.Buffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Runs work-groups on one compute unit, cycle by cycle. In its turn a scheduler issues its oldest wave whose operands
 * and pipelines are ready. Every latency is known at issue, so cycles in which nothing can issue are jumped over.
 */
final class ComputeUnit {
    /** How far ahead of the memory system and the banks their queues let instructions issue. */
    private static final int QUEUED_CYCLES = 16;

    private final Context context;
    private final Device device;
    private final Issue issue;
    private final CompiledKernel program;
    private final Bundle[] bundles;
    private final int workGroupSize;
    private final int wavesPerGroup;
    private final WaveScheduler[] schedulers;
    private final MemorySystem memory;
    private final @Nullable Banks banks;

    /** For each bundle, whether it needs the memory system, and whether it needs the banks. */
    private final boolean[] global;

    private final boolean[] local;
    private final long[] stalls = new long[Stall.values().length];
    private final double[] unitCycles = new double[Unit.values().length];
    private final long groups;
    private long started;
    private long retired;
    private long now;
    private long turns;
    private long instructions;
    private int lastChosen;

    ComputeUnit(Device device, CompiledKernel program, Occupancy occupancy, long groups, int activeUnits, Context context) {
        this.context = context;
        this.device = device;
        this.program = program;
        this.groups = groups;
        issue = device.issue();
        bundles = program.bundles().toArray(Bundle[]::new);
        workGroupSize = program.kernel().workGroupSize();
        wavesPerGroup = device.wavesOf(workGroupSize);
        memory = new MemorySystem(device, program, occupancy.waves(), activeUnits);
        banks = device.localMemory() == null ? null : new Banks(device.localMemory(), wavesPerGroup);
        global = new boolean[bundles.length];
        local = new boolean[bundles.length];
        for (int at = 0; at < bundles.length; at++) {
            for (Instruction instruction : bundles[at].instructions) {
                local[at] |= inBanks(instruction);
                global[at] |= instruction.access() != null && !inBanks(instruction);
            }
        }
        schedulers = new WaveScheduler[issue.schedulers()];
        Arrays.setAll(schedulers, unused -> new WaveScheduler(occupancy.waves()));
        while (started < occupancy.groups()) {
            startGroup(0);
        }
    }

    /** Runs until it has taken that many turns in all, or has done that much {@link #work}, or has finished. */
    void run(long untilTurns, long untilWork) {
        for (int step = 0; turns < untilTurns && work() < untilWork && !finished(); step++) {
            if (step % 4096 == 0) {
                context.checkpoint();
            }
            WaveScheduler first = schedulers[0];
            for (WaveScheduler scheduler : schedulers) {
                first = scheduler.nextTurn < first.nextTurn ? scheduler : first;
            }
            now = first.nextTurn;
            takeTurn(first);
        }
    }

    boolean finished() {
        return retired == groups;
    }

    /** What the simulation has cost so far. */
    long work() {
        return turns + memory.requests();
    }

    int worstConflict() {
        return banks == null ? 1 : banks.worstConflict();
    }

    Counters counters() {
        long cycle = finished() ? Math.max(now + 1, (long) memory.dram().free()) : now;
        long[] cycles = stalls.clone();
        for (WaveScheduler scheduler : schedulers) {
            cycles[Stall.NO_WAVE.ordinal()] += scheduler.count == 0 ? Math.max(0, cycle - scheduler.accounted) : 0;
        }
        return new Counters(
                cycle,
                turns,
                instructions,
                cycles,
                unitCycles.clone(),
                memory.dram().busyCycles(),
                banks == null ? 0 : banks.busyCycles(),
                memory.served(),
                memory.refetches());
    }

    private void takeTurn(WaveScheduler scheduler) {
        long soonest = Wave.NEVER;
        int issued = 0;
        scheduler.nextTurn = Wave.NEVER;
        for (int position = 0; position < scheduler.count && issued < issue.waves(); position++) {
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
            if (issued++ == 0) {
                account(scheduler, wave, unitsFree, memoryFree);
            }
            execute(scheduler, wave);
            if (!advance(wave)) {
                scheduler.remove(position--);
                retire(wave.group);
            }
        }
        wake(scheduler, issued > 0 ? now + 1 : soonest);
    }

    private long memoryFree(int at) {
        long free = global[at] ? memory.free() : 0;
        return (local[at] && banks != null ? Math.max(free, banks.free()) : free) - QUEUED_CYCLES;
    }

    /** Puts the cycles since the scheduler last issued down to what held up the wave that it issues now. */
    private void account(WaveScheduler scheduler, Wave wave, long unitsFree, long memoryFree) {
        long idle = now - scheduler.accounted;
        long busy = Math.max(0, Math.min(idle, unitsFree - scheduler.accounted));
        Stall queue = local[wave.next] ? Stall.BANKS : Stall.MEMORY_QUEUE;
        stalls[Stall.PIPELINE.ordinal()] += busy;
        stalls[memoryFree > wave.ready ? queue.ordinal() : wave.cause] += idle - busy;
        stalls[Stall.ISSUE.ordinal()] += issue.cadence();
        scheduler.accounted = now + issue.cadence();
    }

    private void execute(WaveScheduler scheduler, Wave wave) {
        Bundle bundle = bundles[wave.next];
        turns++;
        instructions += bundle.instructions.length;
        for (int slot = 0; slot < bundle.instructions.length; slot++) {
            int unit = bundle.units[slot];
            scheduler.unitFree[unit] = Math.max(scheduler.unitFree[unit], (double) now) + bundle.intervals[slot];
            unitCycles[unit] += bundle.intervals[slot];
            Instruction instruction = bundle.instructions[slot];
            Instruction.Access access = instruction.access();
            if (access == null) {
                wave.write(instruction.writes(), now + instruction.pipeline().latency(), Stall.DEPENDENCE);
            } else if (banks != null && inBanks(instruction)) {
                wave.write(instruction.writes(), banks.access(instruction, access, wave, now), Stall.LOCAL_LATENCY);
            } else {
                Stall why = instruction.kind() == Instruction.Kind.SPILL ? Stall.SPILL : Stall.MEMORY_LATENCY;
                wave.write(instruction.writes(), memory.access(instruction, access, wave, now), why);
            }
        }
    }

    /** Moves a wave past the bundle that it has issued, and tells whether it has more to do. */
    private boolean advance(Wave wave) {
        Bundle bundle = bundles[wave.next++];
        wave.waitUntil(now + issue.waveGap(), Stall.DEPENDENCE);
        Instruction.Kind kind = bundle.kind();
        if (kind == Instruction.Kind.LOOP) {
            boolean again = ++wave.trips[bundle.depth] < bundle.trips;
            wave.trips[bundle.depth] = again ? wave.trips[bundle.depth] : 0;
            wave.next = again ? bundle.target : wave.next;
            wave.ready = Math.max(wave.ready, now + device.pipelines().scalar().latency());
        } else if (kind == Instruction.Kind.SKIP && !bundle.takenByAny(wave.first, wave.end)) {
            wave.next = bundle.target;
        }
        if (wave.next == bundles.length) {
            if (!device.workGroups().oneThread() || wave.number + 1 == wavesPerGroup) {
                return false;
            }
            wave.begin(wave.number + 1, device, workGroupSize);
        }
        wave.awaitOperands(bundles[wave.next]);
        if (kind == Instruction.Kind.BARRIER) {
            arrive(wave);
        }
        return true;
    }

    private void arrive(Wave wave) {
        Wave.Group group = wave.group;
        wave.waitUntil(Wave.NEVER, Stall.BARRIER);
        if (++group.atBarrier == group.running) {
            group.atBarrier = 0;
            for (Wave member : group.waves) {
                member.waitUntil(now + device.pipelines().scalar().latency(), Stall.BARRIER);
                member.awaitOperands(bundles[member.next]);
                wake(schedulers[member.scheduler], member.ready);
            }
        }
    }

    private void retire(Wave.Group group) {
        if (--group.running == 0) {
            retired++;
            if (started < groups) {
                startGroup(now + 1 + device.workGroups().turnover());
            }
        }
    }

    private void startGroup(long cycle) {
        Wave.Group group = new Wave.Group(started++);
        group.running = device.workGroups().oneThread() ? 1 : wavesPerGroup;
        for (int number = 0; number < group.running; number++) {
            Wave wave = new Wave(group, emptiestScheduler(), program.values());
            wave.begin(number, device, workGroupSize);
            wave.waitUntil(cycle, Stall.NO_WAVE);
            group.waves.add(wave);
            schedulers[wave.scheduler].add(wave);
            wake(schedulers[wave.scheduler], cycle);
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

    private boolean inBanks(Instruction instruction) {
        Instruction.Access access = instruction.access();
        return banks != null
                && access != null
                && instruction.kind() != Instruction.Kind.SPILL
                && access.buffer().role() == Buffer.Role.LOCAL;
    }
}
