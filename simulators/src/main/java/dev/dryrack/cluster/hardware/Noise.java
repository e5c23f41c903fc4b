package dev.dryrack.cluster.hardware;

import dev.dryrack.schema.Default;
import dev.dryrack.schema.Doc;
import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.units.Time;
import java.util.Random;

@Doc("Each rank is interrupted at random, and a collective waits for the rank that is held up longest.")
public record Noise(
        @Doc("The mean time between two interruptions of one rank.")
        Time interval,

        @Doc("The mean length of an interruption.") Time duration,

        @Doc("The same seed gives the same interruptions.") @Default("1")
        int seed) {

    /** A benchmark prints the mean of many iterations, and so does this. */
    private static final int ITERATIONS = 512;

    public Noise {
        if (interval.microseconds() <= 0) {
            throw new InvalidInputException("/interval", "expected a time above 0 s; leave noise out to have none");
        }
    }

    /**
     * What noise adds to a collective that takes this long without it.
     *
     * <p>News of a delay needs about log2(ranks) steps to reach everyone. So the time is cut into that many windows,
     * and each is stretched by the longest interruption in it. With x interruptions expected in a window and
     * exponential lengths, the longest is at most y with probability exp(-x exp(-y / duration)). The delay thus grows
     * in proportion to the ranks while interruptions are rare, and with their logarithm once they are not.
     */
    public double delay(int ranks, long steps, double microseconds) {
        long windows = Math.max(1, Math.min(steps, 32 - Integer.numberOfLeadingZeros(ranks - 1)));
        double expected = ranks * microseconds / (double) windows / interval.microseconds();
        Random random = new Random(seed);
        double sum = 0;
        for (int i = ITERATIONS - 1; i >= 0; i--) {
            // One draw from each slice of the distribution, from the worst iteration down to the first quiet one.
            double quantile = (i + random.nextDouble()) / ITERATIONS;
            double longest = Math.log(expected / -Math.log(quantile));
            if (!(longest > 0)) {
                break;
            }
            sum += longest;
        }
        return (double) windows * duration.microseconds() * sum / ITERATIONS;
    }
}
