package dev.dryrack.cluster.program;

import java.util.Arrays;

/** A table of integers that grows by pages, so that millions of rows are never copied or held twice. */
final class Rows {
    private static final int PAGE_BITS = 12;
    private static final int PAGE_MASK = (1 << PAGE_BITS) - 1;

    private final int columns;
    private int[][] pages = new int[1][];
    private int size;

    Rows(int columns) {
        this.columns = columns;
    }

    int size() {
        return size;
    }

    /** Adds a row of zeros, and gives its number. */
    int add() {
        int page = size >>> PAGE_BITS;
        if (page == pages.length) {
            pages = Arrays.copyOf(pages, 2 * page);
        }
        if (pages[page] == null) {
            pages[page] = new int[columns << PAGE_BITS];
        }
        return size++;
    }

    int get(int row, int column) {
        return pages[row >>> PAGE_BITS][(row & PAGE_MASK) * columns + column];
    }

    void set(int row, int column, int value) {
        pages[row >>> PAGE_BITS][(row & PAGE_MASK) * columns + column] = value;
    }

    /** A double takes a column and the next. */
    double getDouble(int row, int column) {
        return Double.longBitsToDouble((long) get(row, column) << 32 | (get(row, column + 1) & 0xFFFFFFFFL));
    }

    void setDouble(int row, int column, double value) {
        long bits = Double.doubleToRawLongBits(value);
        set(row, column, (int) (bits >>> 32));
        set(row, column + 1, (int) bits);
    }
}
