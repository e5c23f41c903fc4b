package dev.dryrack.cluster.fidelity;

import dev.dryrack.network.Wiring;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * How long a collective takes, in microseconds.
 *
 * @param path the chain of waits that ends with the slowest rank
 * @param busiest the link that carries most, unless none carries anything
 * @param notes where the method had to approximate
 */
public record Timing(
        Breakdown path, double meanTime, @Nullable BusiestLink busiest, List<String> notes) {
    public record BusiestLink(String name, double busyTime) {
        public static @Nullable BusiestLink of(Wiring wiring, IntToDoubleFunction busyTime) {
            int busiest = 0;
            double most = 0;
            for (int link = 0; link < wiring.links(); link++) {
                if (busyTime.applyAsDouble(link) > most) {
                    busiest = link;
                    most = busyTime.applyAsDouble(link);
                }
            }
            return most > 0 ? new BusiestLink(wiring.describe(busiest), most) : null;
        }
    }

    public double time() {
        return path.total();
    }

    /** With a delay that every rank suffers. */
    public Timing plus(Cause cause, double delay) {
        return new Timing(new Breakdown().add(path, 1).add(cause, delay), meanTime + delay, busiest, notes);
    }
}
