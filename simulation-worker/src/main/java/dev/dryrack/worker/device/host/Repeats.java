package dev.dryrack.worker.device.host;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Warms a kernel up, and then times it several times by the device's events, held against the host's clock. */
final class Repeats {
    /** Long enough for a GPU's clock to rise, and to compare the two clocks over. */
    private static final long WARM_UP_NANOSECONDS = 100_000_000;

    private static final int MIN_RUNS = 5;
    private static final int MAX_RUNS = 21;
    private static final long ENOUGH_NANOSECONDS = 500_000_000;

    /** Within this factor of the host's, a device's ticks are the nanoseconds that OpenCL promises. */
    private static final double SAME_CLOCK = 1.5;

    /** One run's events in the device's ticks, and the host's nanoseconds from before its launch to after its end. */
    record TimedRun(long start, long end, long hostStart, long hostEnd) {}

    private Repeats() {}

    /** The microseconds of each timed run. */
    static List<Double> of(Supplier<TimedRun> launch) {
        // The first launch may finish compiling the kernel, which warms nothing.
        TimedRun first = launch.get();
        TimedRun warm = launch.get();
        while (warm.hostEnd() - first.hostEnd() < WARM_UP_NANOSECONDS) {
            warm = launch.get();
        }
        List<TimedRun> runs = new ArrayList<>();
        TimedRun last = warm;
        while (runs.size() < MIN_RUNS
                || (runs.size() < MAX_RUNS && last.hostEnd() - warm.hostEnd() < ENOUGH_NANOSECONDS)) {
            last = launch.get();
            runs.add(last);
        }
        double tick = nanosecondsATick(runs, (double) (last.hostEnd() - first.hostEnd()) / (last.end() - first.end()));
        return runs.stream().map(run -> (run.end() - run.start()) * tick / 1e3).toList();
    }

    /**
     * Apple's driver counts in ticks of about 42 ns. No run may take longer than the host waited for it, which also rules
     * out a ratio from a driver whose events do not share one clock.
     */
    private static double nanosecondsATick(List<TimedRun> runs, double ratio) {
        double ticks =
                (double) runs.stream().mapToLong(run -> run.end() - run.start()).sum();
        double waited = (double)
                runs.stream().mapToLong(run -> run.hostEnd() - run.hostStart()).sum();
        boolean otherClock = ratio > SAME_CLOCK || (ratio > 0 && ratio < 1 / SAME_CLOCK);
        double tick = otherClock && ticks * ratio <= SAME_CLOCK * waited ? ratio : 1;
        if (runs.stream().anyMatch(run -> run.end() < run.start())
                || ticks == 0
                || ticks * tick > SAME_CLOCK * waited) {
            throw new DriverException("the device's event times cannot be right: they give " + Math.round(ticks)
                    + " ns for runs that took the host " + Math.round(waited));
        }
        return tick;
    }
}
