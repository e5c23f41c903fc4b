package dev.dryrack.cluster.collective;

/** Member m exchanges with m XOR a mask, which counts up from {@code firstMask}. The size is a power of two. */
record XorExchange(int size, int firstMask, int rounds) implements Pattern {
    static XorExchange once(int size, int mask) {
        return new XorExchange(size, mask, 1);
    }

    @Override
    public long messages() {
        return (long) size * rounds;
    }

    @Override
    public int sends(int round, int member) {
        return 1;
    }

    @Override
    public int receives(int round, int member) {
        return 1;
    }

    @Override
    public int to(int round, int member, int lane) {
        return member ^ (firstMask + round);
    }

    @Override
    public int partners() {
        return rounds;
    }

    @Override
    public boolean involvesAll() {
        return true;
    }

    /** The low bits of a mask only shuffle the members of a node. */
    @Override
    public int alike(int round, int perNode) {
        return Integer.bitCount(perNode) == 1 ? Math.min(rounds - round, perNode - (firstMask + round) % perNode) : 1;
    }
}
