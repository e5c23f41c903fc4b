package dev.dryrack.opencl.run;

import java.util.Arrays;
import java.util.stream.IntStream;

/** Some of a work-group's work-items, by their local ids in ascending order. Never changed. */
@SuppressWarnings("ArrayRecordComponent") // Read in the interpreter's inner loops, and never compared.
public record ItemSet(int[] items) {
    static final ItemSet NONE = new ItemSet(new int[0]);

    static ItemSet all(int size) {
        return new ItemSet(IntStream.range(0, size).toArray());
    }

    boolean isEmpty() {
        return items.length == 0;
    }

    /** Those whose condition is not zero, or those whose is. A condition of one value holds for all alike. */
    ItemSet where(long[] condition, boolean holds) {
        if (condition.length == 1) {
            return (condition[0] != 0) == holds ? this : NONE;
        }
        int[] chosen = new int[items.length];
        int count = 0;
        for (int item : items) {
            chosen[count] = item;
            count += (condition[item] != 0) == holds ? 1 : 0;
        }
        return count == items.length ? this : count == 0 ? NONE : new ItemSet(Arrays.copyOf(chosen, count));
    }

    ItemSet with(ItemSet others) {
        if (isEmpty() || others.isEmpty()) {
            return isEmpty() ? others : this;
        }
        int[] merged = new int[items.length + others.items.length];
        for (int own = 0, other = 0; own + other < merged.length; ) {
            boolean mine = other == others.items.length || (own < items.length && items[own] < others.items[other]);
            int at = own + other;
            merged[at] = mine ? items[own++] : others.items[other++];
        }
        return new ItemSet(merged);
    }
}
