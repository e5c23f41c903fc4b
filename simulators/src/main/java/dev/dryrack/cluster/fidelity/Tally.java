package dev.dryrack.cluster.fidelity;

import java.util.Arrays;

/** Sums by node or link, which can be listed and cleared in the time that it took to add them. */
final class Tally {
    private final double[] sums;
    private int[] keys = new int[16];
    private int size;

    Tally(int range) {
        sums = new double[range];
    }

    void add(int key, double amount) {
        if (amount > 0 && sums[key] == 0) {
            if (size == keys.length) {
                keys = Arrays.copyOf(keys, 2 * size);
            }
            keys[size++] = key;
        }
        sums[key] += amount;
    }

    int size() {
        return size;
    }

    int key(int index) {
        return keys[index];
    }

    double sum(int key) {
        return sums[key];
    }

    double largest() {
        double largest = 0;
        for (int i = 0; i < size; i++) {
            largest = sums[keys[i]] > largest ? sums[keys[i]] : largest;
        }
        return largest;
    }

    void clear() {
        for (int i = 0; i < size; i++) {
            sums[keys[i]] = 0;
        }
        size = 0;
    }
}
