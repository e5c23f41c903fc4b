package dev.dryrack.engine;

import java.util.Arrays;

/** A binary min-heap of small integers, any of which can be removed. */
final class IndexedHeap {
    // Slot 0 is unused, so that the children of a position are at twice that and one more.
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

    void add(int item, double key) {
        if (item >= positions.length) {
            positions = Arrays.copyOf(positions, item + item / 2);
        }
        if (++size == keys.length) {
            keys = Arrays.copyOf(keys, 2 * size);
            items = Arrays.copyOf(items, 2 * size);
        }
        siftUp(size, item, key);
    }

    void remove(int item) {
        int position = positions[item];
        int last = size--;
        if (position == last) {
            return;
        }
        if (keys[last] < keys[position]) {
            siftUp(position, items[last], keys[last]);
        } else {
            siftDown(position, items[last], keys[last]);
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
