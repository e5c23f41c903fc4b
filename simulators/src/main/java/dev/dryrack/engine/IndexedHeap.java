package dev.dryrack.engine;

import java.util.Arrays;

/**
 * A binary min-heap of small integers, whose keys can be changed in place.
 *
 * <p>Sifting stops at an equal key, so the ties that symmetric workloads are full of cost O(1).
 */
final class IndexedHeap {
    // Slot 0 is unused, so that a position of 0 can mean "absent".
    private double[] keys = new double[64];
    private int[] items = new int[64];
    private int[] positions = new int[64];
    private int size;

    boolean isEmpty() {
        return size == 0;
    }

    int first() {
        return items[1];
    }

    double firstKey() {
        return keys[1];
    }

    /** Adds the item, or moves it if it is already there. */
    void put(int item, double key) {
        if (item >= positions.length) {
            positions = Arrays.copyOf(positions, item + item / 2);
        }
        int position = positions[item];
        if (position == 0) {
            if (++size == keys.length) {
                keys = Arrays.copyOf(keys, 2 * size);
                items = Arrays.copyOf(items, 2 * size);
            }
            siftUp(size, item, key);
        } else if (key < keys[position]) {
            siftUp(position, item, key);
        } else {
            siftDown(position, item, key);
        }
    }

    int removeFirst() {
        int first = items[1];
        positions[first] = 0;
        int last = size--;
        if (last > 1) {
            siftDown(1, items[last], keys[last]);
        }
        return first;
    }

    void clear() {
        for (; size > 0; size--) {
            positions[items[size]] = 0;
        }
    }

    private void siftUp(int position, int item, double key) {
        while (position > 1 && key < keys[position >> 1]) {
            int parent = position >> 1;
            place(position, items[parent], keys[parent]);
            position = parent;
        }
        place(position, item, key);
    }

    private void siftDown(int position, int item, double key) {
        while (2 * position <= size) {
            int child = 2 * position;
            if (child < size && keys[child + 1] < keys[child]) {
                child++;
            }
            if (key <= keys[child]) {
                break;
            }
            place(position, items[child], keys[child]);
            position = child;
        }
        place(position, item, key);
    }

    private void place(int position, int item, double key) {
        keys[position] = key;
        items[position] = item;
        positions[item] = position;
    }
}
