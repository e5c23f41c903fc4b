package dev.dryrack.opencl.kernel;

import java.util.function.LongToDoubleFunction;
import java.util.function.Supplier;

/**
 * An array of scalars or vectors.
 *
 * @param length in vectors of that width
 * @param content an input's scalars by position, made only for a run on a real device
 */
public record Buffer(
        String name, Role role, DataType type, int width, long length, Supplier<LongToDoubleFunction> content) {

    public enum Role {
        /** An input that is read once, and is in no cache when the kernel starts. */
        STREAM,
        /** An input that is read again and again, so that the caches hold what fits. */
        TABLE,
        OUTPUT,
        /** A work-group's own. */
        LOCAL
    }

    /** An input of small whole numbers, which every type holds and adds exactly. */
    public static Buffer input(String name, Role role, DataType type, int width, long length) {
        return new Buffer(name, role, type, width, length, () -> position -> (double) (position * 7 % 13 % 3));
    }

    public static Buffer output(DataType type, int width, long length) {
        return new Buffer("out", Role.OUTPUT, type, width, length, () -> position -> 0);
    }

    public static Buffer local(String name, DataType type, int width, long length) {
        return new Buffer(name, Role.LOCAL, type, width, length, () -> position -> 0);
    }

    public int elementBytes() {
        return type.bytes() * width;
    }

    public long bytes() {
        return length * elementBytes();
    }
}
