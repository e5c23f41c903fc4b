package dev.dryrack.engine;

import java.util.Arrays;

/**
 * A priority queue of small integers, in which items with equal keys share one place in a heap.
 *
 * <p>Collectives are full of ties: thousands of transfers end at one instant, or have one rate. A tie costs a hash
 * look-up and a list operation here, where a heap would sift. The hash table forgets on a collision, which only
 * makes a second bucket with the same key.
 */
final class BucketQueue {
    private static final int NONE = 0;
    private static final int HASH_BITS = 9;

    private final IndexedHeap heap = new IndexedHeap();
    private final int[] recentBucket = new int[1 << HASH_BITS];

    // Buckets count from 1. One that is not in use has a key that equals nothing.
    private final IntStack freeBuckets = new IntStack();
    private double[] keyOf = {Double.NaN};
    private int[] head = new int[1];

    // Items are stored one higher, so that 0 can end a list.
    private int[] bucketOf = new int[64];
    private int[] next = new int[64];
    private int[] previous = new int[64];

    boolean isEmpty() {
        return heap.isEmpty();
    }

    double firstKey() {
        return heap.firstKey();
    }

    /** Adds the item, or moves it if it is already there. */
    void put(int item, double key) {
        int entry = item + 1;
        if (entry >= next.length) {
            growEntries(entry + entry / 2);
        }
        if (bucketOf[entry] != NONE) {
            unlink(entry);
        }
        int hash = (int) ((Double.doubleToRawLongBits(key) * 0x9E3779B97F4A7C15L) >>> (Long.SIZE - HASH_BITS));
        int bucket = recentBucket[hash];
        if (keyOf[bucket] != key) {
            bucket = openBucket(key);
            recentBucket[hash] = bucket;
        }
        int following = head[bucket];
        bucketOf[entry] = bucket;
        next[entry] = following;
        previous[entry] = NONE;
        previous[following] = entry;
        head[bucket] = entry;
    }

    int removeFirst() {
        int entry = head[heap.first()];
        unlink(entry);
        return entry - 1;
    }

    private void unlink(int entry) {
        int bucket = bucketOf[entry];
        int before = previous[entry];
        int after = next[entry];
        bucketOf[entry] = NONE;
        previous[after] = before;
        if (before != NONE) {
            next[before] = after;
            return;
        }
        head[bucket] = after;
        if (after == NONE) {
            heap.remove(bucket);
            keyOf[bucket] = Double.NaN;
            freeBuckets.push(bucket);
        }
    }

    private int openBucket(double key) {
        if (freeBuckets.isEmpty()) {
            growBuckets();
        }
        int bucket = freeBuckets.pop();
        keyOf[bucket] = key;
        heap.add(bucket, key);
        return bucket;
    }

    private void growBuckets() {
        int before = head.length;
        head = Arrays.copyOf(head, 2 * before + 14);
        keyOf = Arrays.copyOf(keyOf, head.length);
        for (int bucket = head.length - 1; bucket >= before; bucket--) {
            keyOf[bucket] = Double.NaN;
            freeBuckets.push(bucket);
        }
    }

    private void growEntries(int entries) {
        bucketOf = Arrays.copyOf(bucketOf, entries);
        next = Arrays.copyOf(next, entries);
        previous = Arrays.copyOf(previous, entries);
    }
}
