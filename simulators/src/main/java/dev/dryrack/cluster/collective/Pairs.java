package dev.dryrack.cluster.collective;

/**
 * One round in which {@code count} senders, {@code stride} apart from {@code first} on, each send {@code width}
 * messages to the member {@code offset} away. A level of a binomial tree is such a round.
 */
record Pairs(int first, int stride, int count, int offset, int width) implements Pattern {
    Pairs(int first, int stride, int count, int offset) {
        this(first, stride, count, offset, 1);
    }

    @Override
    public int rounds() {
        return 1;
    }

    @Override
    public long messages() {
        return (long) count * width;
    }

    @Override
    public int lastRound(int member) {
        return isSender(member) || isSender(member - offset) ? 0 : -1;
    }

    @Override
    public int sends(int round, int member) {
        return isSender(member) ? width : 0;
    }

    @Override
    public int receives(int round, int member) {
        return sends(round, member - offset);
    }

    @Override
    public int to(int round, int member, int lane) {
        return member + offset;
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
    public int nextSender(int round, int member) {
        int index = member <= first ? 0 : (member - first - 1) / stride + 1;
        return index < count ? first + index * stride : Integer.MAX_VALUE;
    }

    private boolean isSender(int member) {
        return member >= first && (member - first) % stride == 0 && (member - first) / stride < count;
    }
}
