package dev.dryrack.opencl.language;

import dev.dryrack.opencl.ir.AddressSpace;
import dev.dryrack.opencl.ir.ElementLayout;
import dev.dryrack.opencl.ir.ScalarType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A type of OpenCL C. */
sealed interface ClType {

    long bytes();

    default long alignment() {
        return bytes();
    }

    /** How many types lie one within another in it. */
    default int depth() {
        return 1;
    }

    /** How many scalars it has. */
    long scalars();

    default List<ElementLayout.Leaf> leaves() {
        List<ElementLayout.Leaf> leaves = new ArrayList<>();
        addLeaves(0, leaves);
        return leaves;
    }

    void addLeaves(long offset, List<ElementLayout.Leaf> leaves);

    record Nothing() implements ClType {
        static final ClType VOID = new Nothing();

        @Override
        public long bytes() {
            return 1;
        }

        @Override
        public long scalars() {
            return 0;
        }

        @Override
        public void addLeaves(long offset, List<ElementLayout.Leaf> leaves) {}

        @Override
        public String toString() {
            return "void";
        }
    }

    /** A scalar, whose width is 1, or a vector. One of three components takes the room of four. */
    record Numeric(ScalarType scalar, int width) implements ClType {
        static final Numeric INT = new Numeric(ScalarType.INT, 1);
        static final Numeric SIZE = new Numeric(ScalarType.ULONG, 1);

        @Override
        public long bytes() {
            return (long) scalar.bytes() * (width == 3 ? 4 : width);
        }

        @Override
        public long scalars() {
            return width;
        }

        @Override
        public void addLeaves(long offset, List<ElementLayout.Leaf> leaves) {
            for (long component = 0; component < width; component++) {
                leaves.add(new ElementLayout.Leaf(offset + component * scalar.bytes(), scalar));
            }
        }

        Numeric of(ScalarType other) {
            return new Numeric(other, width);
        }

        /** What comparing two of these gives. */
        Numeric truth() {
            return width == 1 ? INT : of(ScalarType.integer(scalar.bytes(), true));
        }

        @Override
        public String toString() {
            return scalar + (width == 1 ? "" : Integer.toString(width));
        }
    }

    /** What is said of the memory that holds a value. */
    record Qualifiers(AddressSpace space, boolean readOnly, boolean isVolatile) {
        static final Qualifiers NONE = new Qualifiers(AddressSpace.PRIVATE, false, false);
    }

    record Pointer(ClType target, Qualifiers qualifiers) implements ClType {
        @Override
        public int depth() {
            return target.depth() + 1;
        }

        @Override
        public long bytes() {
            return Long.BYTES;
        }

        @Override
        public long scalars() {
            return 1;
        }

        @Override
        public void addLeaves(long offset, List<ElementLayout.Leaf> leaves) {
            leaves.add(new ElementLayout.Leaf(offset, ScalarType.ULONG));
        }

        @Override
        public String toString() {
            return qualifiers.space() + " " + target + "*";
        }
    }

    /** @param length 0 until an initialiser settles it */
    record Array(ClType element, long length) implements ClType {
        @Override
        public int depth() {
            return element.depth() + 1;
        }

        @Override
        public long bytes() {
            return element.bytes() * length;
        }

        @Override
        public long alignment() {
            return element.alignment();
        }

        @Override
        public long scalars() {
            return element.scalars() * length;
        }

        @Override
        public void addLeaves(long offset, List<ElementLayout.Leaf> leaves) {
            for (long at = 0; at < length; at++) {
                element.addLeaves(offset + at * element.bytes(), leaves);
            }
        }

        @Override
        public String toString() {
            return "array of " + element;
        }
    }

    /** Two are the same type only if they are one declaration. It has no fields until that has been read. */
    final class Struct implements ClType {
        record Field(ClType type, long offset) {}

        final Map<String, Field> fields = new LinkedHashMap<>();

        /** The fields that make up its value: all of them, or of a union the first. */
        final List<Field> parts = new ArrayList<>();

        final boolean union;
        private final String name;
        private long end;
        private long alignment = 1;
        private long scalars;
        private int depth;

        Struct(String name, boolean union) {
            this.name = name;
            this.union = union;
        }

        void add(String field, ClType type) {
            long offset = union ? 0 : roundUp(end, type.alignment());
            fields.put(field, new Field(type, offset));
            if (!union || parts.isEmpty()) {
                parts.add(new Field(type, offset));
                end = offset + type.bytes();
                scalars += type.scalars();
            }
            alignment = Math.max(alignment, type.alignment());
            depth = Math.max(depth, type.depth() + 1);
        }

        @Override
        public int depth() {
            return depth;
        }

        private static long roundUp(long size, long unit) {
            return (size + unit - 1) / unit * unit;
        }

        @Override
        public long bytes() {
            return roundUp(end, alignment);
        }

        @Override
        public long alignment() {
            return alignment;
        }

        @Override
        public long scalars() {
            return scalars;
        }

        @Override
        public void addLeaves(long offset, List<ElementLayout.Leaf> leaves) {
            parts.forEach(field -> field.type().addLeaves(offset + field.offset(), leaves));
        }

        @Override
        public String toString() {
            return ((union ? "union " : "struct ") + name).strip();
        }
    }
}
