package dev.dryrack.opencl.unit;

/** How one load, store or atomic of the source fell on lines or banks, summed over the waves that were traced. */
public final class AccessPattern {
    /** The region that it last reached. */
    int region;

    long waves;
    long lines;
    long bytesUsed;
    long passes;
    long leastPasses;

    public int region() {
        return region;
    }

    /** The lines that a wave touches, over all the instructions of a wide vector; 0 in local memory. */
    public double linesPerWave() {
        return (double) lines / Math.max(1, waves);
    }

    /** The share of those lines' bytes that it asks for. Bytes that several work-items ask for count for each. */
    public double efficiency(int lineBytes) {
        return lines == 0 ? 1 : Math.min(1, (double) bytesUsed / lines / lineBytes);
    }

    /** How many times longer it takes than its size needs, through bank conflicts or atomics on one address. */
    public double conflict() {
        return passes == 0 ? 1 : (double) passes / leastPasses;
    }
}
