package dev.dryrack.opencl.ir;

import java.util.List;

/**
 * A buffer, or an array that a kernel declares. Each has a stretch of addresses to itself, and starts in the middle of
 * it, so that an address out of bounds still tells which array was meant.
 *
 * @param id from 1
 * @param parameter the position of the kernel's parameter that points to it, or -1 if the kernel declares it
 * @param bytes of one that the kernel declares
 * @param initial the scalars of a constant one
 */
public record MemoryRegion(
        int id,
        String name,
        AddressSpace space,
        ElementLayout element,
        int parameter,
        long bytes,
        boolean readOnly,
        List<Long> initial) {
    public static final int MAX_COUNT = 127;
    private static final int SHIFT = 50;

    public static long baseOf(int id) {
        return ((long) id << SHIFT) + (1L << (SHIFT - 1));
    }

    public static int idOf(long address) {
        return (int) (address >>> SHIFT);
    }
}
