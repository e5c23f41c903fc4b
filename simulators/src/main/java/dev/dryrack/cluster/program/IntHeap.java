package dev.dryrack.cluster.program;

import java.util.Arrays;

/** A binary heap of integers, the least first. */
final class IntHeap {
    private int[] values = new int[16];
    private int size;

    boolean isEmpty() {
        return size == 0;
    }

    void add(int value) {
        if (size == values.length) {
            values = Arrays.copyOf(values, size + size / 2);
        }
        int at = size++;
        for (; at > 0 && values[(at - 1) / 2] > value; at = (at - 1) / 2) {
            values[at] = values[(at - 1) / 2];
        }
        values[at] = value;
    }

    int remove() {
        int least = values[0];
        int last = values[--size];
        int at = 0;
        for (int child = 1; child < size; child = 2 * at + 1) {
            child += child + 1 < size && values[child + 1] < values[child] ? 1 : 0;
            if (values[child] >= last) {
                break;
            }
            values[at] = values[child];
            at = child;
        }
        values[at] = last;
        return least;
    }
}
