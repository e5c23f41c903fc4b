package dev.dryrack.api.job;

import dev.dryrack.schema.InvalidInputException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.time.Duration;
import java.util.Locale;
import java.util.function.IntConsumer;
import java.util.function.LongSupplier;

/**
 * Refuses a request whose points take too long to check. It counts the thread's own processor time, so that a busy
 * server refuses no more than an idle one.
 */
final class ValidationBudget implements IntConsumer {
    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

    /** Once a tenth of the budget is spent, a request that is set to overrun it this many times is refused at once. */
    private static final int HOPELESS = 20;

    private final Duration budget;
    private final int points;
    private final LongSupplier clock;
    private final long began;

    ValidationBudget(Duration budget, int points) {
        this(budget, points, THREADS::getCurrentThreadCpuTime);
    }

    ValidationBudget(Duration budget, int points, LongSupplier nanosSpent) {
        this.budget = budget;
        this.points = points;
        this.clock = nanosSpent;
        this.began = clock.getAsLong();
    }

    /** @param checked how many points have been */
    @Override
    public void accept(int checked) {
        double share = (double) (clock.getAsLong() - began) / budget.toNanos();
        // The first point pays for loading the model, so it says little of the pace.
        if (checked > 1 && (share > 1 || (share > 0.1 && share * points / checked > HOPELESS))) {
            throw new InvalidInputException(
                    "/sweep",
                    String.format(
                            Locale.ROOT,
                            "checking its %,d points would take longer than the %d s that a request may; split it into jobs of about %,d",
                            points,
                            budget.toSeconds(),
                            Math.max(1, (int) (checked / share / 2))));
        }
    }
}
