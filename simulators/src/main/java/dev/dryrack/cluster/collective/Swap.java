package dev.dryrack.cluster.collective;

/** One round in which the first member and the last send each other {@code width} messages. */
record Swap(int last, int width) implements Pattern {
    @Override
    public int rounds() {
        return 1;
    }

    @Override
    public long messages() {
        return 2L * width;
    }

    @Override
    public int lastRound(int member) {
        return sends(0, member) > 0 ? 0 : -1;
    }

    @Override
    public int sends(int round, int member) {
        return member == 0 || member == last ? width : 0;
    }

    @Override
    public int receives(int round, int member) {
        return sends(round, member);
    }

    @Override
    public int to(int round, int member, int lane) {
        return last - member;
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
        return member == 0 ? 0 : member <= last ? last : Integer.MAX_VALUE;
    }
}
