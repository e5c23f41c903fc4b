package dev.dryrack.cluster.collective;

/** One round in which member 0 sends to all the others, or they all send to it. */
record Star(int size, boolean inwards) implements Pattern {
    @Override
    public int rounds() {
        return 1;
    }

    @Override
    public long messages() {
        return size - 1L;
    }

    @Override
    public int sends(int round, int member) {
        return inwards ? spokes(member) : hub(member);
    }

    @Override
    public int receives(int round, int member) {
        return inwards ? hub(member) : spokes(member);
    }

    @Override
    public int to(int round, int member, int lane) {
        return inwards ? 0 : lane + 1;
    }

    @Override
    public int fanOut() {
        return inwards ? 1 : size - 1;
    }

    @Override
    public int fanIn() {
        return inwards ? size - 1 : 1;
    }

    @Override
    public int nextSender(int round, int member) {
        return inwards || member == 0 ? member : size;
    }

    private int hub(int member) {
        return member == 0 ? size - 1 : 0;
    }

    private static int spokes(int member) {
        return member == 0 ? 0 : 1;
    }
}
