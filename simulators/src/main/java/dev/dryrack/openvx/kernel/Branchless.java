package dev.dryrack.openvx.kernel;

/** Java 17 does not vectorise {@link Math#min(int, int)} and its kin. These it does. They hold for samples, whose difference cannot overflow. */
final class Branchless {
    private Branchless() {}

    static int min(int a, int b) {
        return b + below(a - b);
    }

    static int max(int a, int b) {
        return a - below(a - b);
    }

    static int clamp(int value, int least, int most) {
        return max(least, min(most, value));
    }

    /** The difference if it is negative, and else 0. */
    private static int below(int difference) {
        return difference & (difference >> 31);
    }
}
