package dev.dryrack.cluster.fabric;

import java.util.Arrays;

/** A number for each of up to 2^31 links, of which only the pages that are written to take memory. */
final class Pages {
    private static final int BITS = 9;
    private static final int MASK = (1 << BITS) - 1;

    private double[][] pages = new double[8][];

    double get(int link) {
        double[] page = link >>> BITS < pages.length ? pages[link >>> BITS] : null;
        return page == null ? 0 : page[link & MASK];
    }

    void set(int link, double value) {
        page(link >>> BITS)[link & MASK] = value;
    }

    /** Adds to a link's number, and gives what it was. */
    double add(int link, double amount) {
        double[] page = page(link >>> BITS);
        double before = page[link & MASK];
        page[link & MASK] = before + amount;
        return before;
    }

    private double[] page(int index) {
        if (index >= pages.length) {
            pages = Arrays.copyOf(pages, index + index / 2 + 1);
        }
        double[] page = pages[index];
        if (page == null) {
            page = new double[1 << BITS];
            pages[index] = page;
        }
        return page;
    }
}
