package dev.dryrack.engine;

import java.util.Arrays;

/** A growing stack of unboxed integers. */
final class IntStack {
    private int[] items = new int[64];
    private int size;

    boolean isEmpty() {
        return size == 0;
    }

    int size() {
        return size;
    }

    int get(int index) {
        return items[index];
    }

    void push(int item) {
        if (size == items.length) {
            items = Arrays.copyOf(items, 2 * size);
        }
        items[size++] = item;
    }

    /** Pushes the item if the count is above 0, with no branch to mispredict. */
    void pushIfAny(int item, int count) {
        push(item);
        size -= (count - 1) >>> 31;
    }

    int pop() {
        return items[--size];
    }

    void clear() {
        size = 0;
    }
}
