package dev.dryrack.opencl.unit;

import dev.dryrack.kind.Context;
import dev.dryrack.opencl.compiler.CompiledKernel;
import dev.dryrack.opencl.hardware.Device;
import dev.dryrack.opencl.ir.AddressSpace;
import dev.dryrack.opencl.run.Interpreter;
import dev.dryrack.opencl.run.KernelLaunch;
import dev.dryrack.opencl.run.NdRange;
import java.math.BigInteger;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Simulates a launch. A {@link Census} of sample work-groups tells how often each block runs. The busiest compute unit
 * then replays traces until its pace is steady, and for a while longer, which gives each instruction's price in cycles.
 * {@link KernelProfile} puts the two together.
 */
public final class KernelSimulation {
    /** The bundles and lines that are simulated to measure the steady state, after half as many to reach it. */
    public static final long WORK = 200_000;

    /** The interpreter's effort that costs as much as one of those. */
    static final long EFFORT_A_UNIT = 100;

    /** What compiling an operation costs, and setting any simulation up, in the same units. */
    public static final long WORK_AN_OPERATION = 20;

    public static final long SET_UP_WORK = 4000;

    /** Rounds of resident work-groups that are enough for either, where they take less work than that. */
    private static final int ROUNDS = 12;

    /** The operations of a wave after which a loop is skipped through: so many that a round fits the work. */
    private static final int LEAST_ALLOWANCE = 256;

    private static final int MOST_ALLOWANCE = 4096;

    private static final int WINDOWS = 32;

    private KernelSimulation() {}

    /** @throws InvalidInputException if no work-group fits, or one goes out of bounds or does not end */
    public static KernelProfile run(
            Device device, KernelLaunch launch, @Nullable Integer residentGroups, Context context) {
        CompiledKernel kernel = new CompiledKernel(launch.code(), device, context);
        NdRange range = launch.range();
        int size = range.workGroupSize();
        long groups = (range.workGroups() + device.computeUnits() - 1) / device.computeUnits();
        int activeUnits = (int) Math.min(device.computeUnits(), range.workGroups());
        Occupancy occupancy = Occupancy.of(device, launch, kernel.registers, groups, residentGroups);
        long allowance = Math.max(
                LEAST_ALLOWANCE, Math.min(MOST_ALLOWANCE, 3 * WORK / 4 / occupancy.groups() / device.wavesOf(size)));
        // A loop that was cut down to the size of a core's window would overlap with the next work-item's.
        allowance = Math.max(allowance, (long) WINDOWS * device.issue().window());
        Interpreter interpreter = Interpreter.sampling(launch, allowance, context);
        Census census = new Census(launch, interpreter, device.wavesByItem(size));
        Tracer tracer = new Tracer(device, kernel, interpreter, size, allowance);
        Residence residence = new Residence(device, launch, tracer, census, occupancy, activeUnits);
        long stack = kernel.spilledBytes + launch.bytesIn(AddressSpace.PRIVATE);
        MemorySystem memory = new MemorySystem(device, residence, stack, occupancy.waves(), activeUnits);
        ComputeUnit unit = new ComputeUnit(
                device,
                kernel,
                memory,
                occupancy,
                groups,
                turn -> tracer.trace(groupAt(turn, groups, occupancy.groups(), activeUnits, range.workGroups())));
        long effortBefore = interpreter.effort();
        LongSupplier work = () -> unit.work() + (interpreter.effort() - effortBefore) / EFFORT_A_UNIT / 4;
        long round = unit.tracedTurns();
        UnitTotals from = unit.totals();
        unit.run(Math.max(ROUNDS * round, WORK / 20), () -> work.getAsLong() >= WORK / 2, context);
        UnitTotals warm = unit.totals();
        double affordable = (double) WORK * warm.turns() / work.getAsLong();
        long until = Long.MAX_VALUE;
        if ((double) round * groups / occupancy.groups() > warm.turns() + 2 * affordable) {
            // Whole rounds where they fit, so that the window holds each phase of the kernel equally often.
            long rounds = Math.min((long) (affordable / round), Math.max(ROUNDS, WORK / 10 / round));
            until = warm.turns() + Math.max(1, rounds > 0 ? rounds * round : (long) affordable);
        }
        unit.run(until, () -> work.getAsLong() >= 4 * WORK, context);
        UnitTotals to = unit.totals();
        long spent = SET_UP_WORK
                + WORK_AN_OPERATION * launch.code().ops().size()
                + unit.work()
                + interpreter.effort() / EFFORT_A_UNIT;
        return new KernelProfile(
                device,
                launch,
                kernel,
                occupancy,
                census,
                tracer.patterns(),
                interpreter,
                unit.finished() || to.turns() == warm.turns() ? from : warm,
                to,
                spent);
    }

    /**
     * Work-groups are dealt to the compute units in turn. Those that are resident together stay together, but the rounds
     * are taken in a scattered order, so that the first few stand for the whole range.
     */
    private static long groupAt(long turn, long groups, int resident, int units, long all) {
        long rounds = (groups + resident - 1) / resident;
        long round = BigInteger.valueOf(turn / resident)
                .multiply(BigInteger.valueOf(Census.stepThrough(rounds)))
                .add(BigInteger.valueOf(rounds / 2))
                .mod(BigInteger.valueOf(rounds))
                .longValue();
        return ((round * resident + turn % resident) * units + units / 2) % all;
    }
}
