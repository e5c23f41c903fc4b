package dev.dryrack.cluster.collective;

/**
 * Every member sends to the {@code width} members from {@code distance} ahead of it on, around a circle.
 *
 * @param growth what the distance grows by each round: 0 makes a ring
 * @param stride from one of a round's partners to the next
 */
record Shift(int size, int distance, int growth, int width, int rounds, int stride) implements Pattern {
    Shift(int size, int distance, int growth, int width, int rounds) {
        this(size, distance, growth, width, rounds, 1);
    }

    static Shift once(int size, int distance) {
        return new Shift(size, Math.floorMod(distance, size), 0, 1, 1);
    }

    static Shift ring(int size) {
        return new Shift(size, 1, 0, 1, size - 1);
    }

    /** To each other member in turn. */
    static Shift pairwise(int size) {
        return new Shift(size, 1, 1, 1, size - 1);
    }

    @Override
    public long messages() {
        return (long) size * width * rounds;
    }

    @Override
    public int sends(int round, int member) {
        return width;
    }

    @Override
    public int receives(int round, int member) {
        return width;
    }

    @Override
    public int to(int round, int member, int lane) {
        int to = member + distance + round * growth + lane * stride;
        return to < size ? to : to - size;
    }

    @Override
    public int fanOut() {
        return width;
    }

    @Override
    public int fanIn() {
        return width;
    }

    @Override
    public int partners() {
        return growth == 0 ? width : distance - 1 + rounds * width;
    }

    @Override
    public boolean involvesAll() {
        return true;
    }

    @Override
    public boolean isRing() {
        return growth == 0 && rounds > 1;
    }

    @Override
    public boolean isCirculant() {
        return true;
    }

    /** Partners that lie evenly round the circle are as near and as far in one round as in the next. */
    @Override
    public int alike(int round, int perNode) {
        return growth == 0 || stride > 1 ? rounds - round : 1;
    }
}
