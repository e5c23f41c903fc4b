package dev.dryrack.worker.device.host;

import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleSupplier;

/** Warms a kernel up, and then times it several times. */
final class Repeats {
    /** Long enough for a GPU's clock to rise. */
    private static final double WARM_UP_MICROSECONDS = 100_000;

    private static final int MAX_WARM_UPS = 500;
    private static final int MIN_RUNS = 5;
    private static final int MAX_RUNS = 21;
    private static final double ENOUGH_MICROSECONDS = 500_000;

    private Repeats() {}

    static List<Double> of(DoubleSupplier launch) {
        // The first launch may finish compiling the kernel, which warms nothing.
        double unused = launch.getAsDouble();
        double warmed = 0;
        for (int run = 0; run < MAX_WARM_UPS && warmed < WARM_UP_MICROSECONDS; run++) {
            warmed += launch.getAsDouble();
        }
        List<Double> times = new ArrayList<>();
        double total = 0;
        while (times.size() < MIN_RUNS || (times.size() < MAX_RUNS && total < ENOUGH_MICROSECONDS)) {
            double time = launch.getAsDouble();
            times.add(time);
            total += time;
        }
        return times;
    }
}
