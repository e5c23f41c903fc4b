package dev.dryrack.openvx.image;

/** Maps positions along one side from an output of {@code out} pixels to an input of {@code in}. */
public record Axis(int in, int out) {
    public int nearest(int position) {
        return (2 * position + 1) * in / (2 * out);
    }

    public double centre(int position) {
        return (position + 0.5) * in / out - 0.5;
    }

    /** Where an output pixel starts, rounded down. */
    public int start(int position) {
        return position * in / out;
    }

    /** Where it ends, rounded up. */
    public int end(int position) {
        return ((position + 1) * in + out - 1) / out;
    }

    /** How much of an input pixel it covers, in units of 1 / out. */
    public long overlap(int position, int source) {
        return Math.min((position + 1L) * in, (source + 1L) * out) - Math.max(position * in, source * out);
    }
}
