package dev.dryrack.opencl.kernel;

/**
 * An element's position: a sum of multiples of the local id, the work-group's id and the innermost loop's counter.
 *
 * @param wrap what the sum is taken modulo, or 0 for nothing
 */
public record Index(long perItem, long perGroup, long perTrip, long offset, long wrap) {

    /** The work-item's global id. */
    public static Index global(int workGroupSize) {
        return new Index(1, workGroupSize, 0, 0, 0);
    }

    public long at(int item, long group, int trip) {
        long position = item * perItem + group * perGroup + trip * perTrip + offset;
        return wrap == 0 ? position : position % wrap;
    }
}
