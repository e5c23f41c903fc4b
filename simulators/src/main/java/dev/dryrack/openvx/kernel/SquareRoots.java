package dev.dryrack.openvx.kernel;

import java.util.Arrays;

/** Rounded square roots, as S16. Java 17 has no vector conversion to floating point, and a table is ten times as quick. */
final class SquareRoots {
    /** Enough for any two gradients of {@code sobel_3x3}. Real images read mostly its start, which stays in the cache. */
    private static final short[] TABLE = new short[1 << 21];

    static {
        // (r + 1/2)^2 is r^2 + r + 1/4, so r is the root up to r^2 + r.
        for (int root = 1, from = 1; from < TABLE.length; root++) {
            int to = Math.min(TABLE.length, root * root + root + 1);
            Arrays.fill(TABLE, from, to, (short) root);
            from = to;
        }
    }

    private SquareRoots() {}

    /** The squares are unsigned, since the greatest is 2^31. */
    static void replace(int[] squares, int from, int to) {
        for (int i = lookUp(squares, from, to); i < to; i = lookUp(squares, i + 1, to)) {
            squares[i] =
                    Math.min(Short.MAX_VALUE, (int) (Math.sqrt((double) Integer.toUnsignedLong(squares[i])) + 0.5));
        }
    }

    /** Stops at the first square that is past the table, and gives its index. */
    private static int lookUp(int[] squares, int from, int to) {
        for (int i = from; i < to; i++) {
            int square = squares[i];
            if (square < 0 || square >= TABLE.length) {
                return i;
            }
            squares[i] = TABLE[square];
        }
        return to;
    }
}
