package dev.dryrack.cluster.collective;

/**
 * Segments that follow each other down a tree from member 0, or up it. A member passes on one segment while it
 * receives the next.
 *
 * @param arity 1 for a chain, or 2 for a binary tree in heap order
 */
record SegmentPipeline(int size, int arity, int segments, boolean upwards) implements Pattern {
    /** The segment that the member sends in this round, which it received in the round before. */
    int segment(int round, int member) {
        return round - firstSend(member);
    }

    @Override
    public int rounds() {
        return height() + segments - 1;
    }

    @Override
    public long messages() {
        return (size - 1L) * segments;
    }

    @Override
    public int firstRound(int member) {
        return firstSend(member) - (sources(member) > 0 ? 1 : 0);
    }

    @Override
    public int lastRound(int member) {
        return firstSend(member) + segments - (targets(member) > 0 ? 1 : 2);
    }

    @Override
    public int sends(int round, int member) {
        return isSegment(segment(round, member)) ? targets(member) : 0;
    }

    @Override
    public int receives(int round, int member) {
        return isSegment(segment(round + 1, member)) ? sources(member) : 0;
    }

    @Override
    public int to(int round, int member, int lane) {
        return upwards ? (member - 1) / arity : arity * member + 1 + lane;
    }

    @Override
    public int fanOut() {
        return upwards ? 1 : children(0);
    }

    @Override
    public int fanIn() {
        return upwards ? children(0) : 1;
    }

    @Override
    public int nextSender(int round, int member) {
        int shallowest = upwards ? height() - round : round - segments + 1;
        if (depth(member) >= shallowest + segments) {
            return Integer.MAX_VALUE;
        }
        return shallowest <= 0 ? member : Math.max(member, arity == 1 ? shallowest : (1 << shallowest) - 1);
    }

    /** Once the pipeline is full, nothing changes until it starts to drain. */
    @Override
    public int alike(int round, int perNode) {
        return round >= height() - 1 && round < segments ? segments - round : 1;
    }

    private boolean isSegment(int segment) {
        return segment >= 0 && segment < segments;
    }

    private int firstSend(int member) {
        return upwards ? height() - depth(member) : depth(member);
    }

    private int targets(int member) {
        return upwards ? Math.min(1, member) : children(member);
    }

    private int sources(int member) {
        return upwards ? children(member) : Math.min(1, member);
    }

    private int children(int member) {
        return Math.max(0, Math.min(arity, size - 1 - arity * member));
    }

    private int depth(int member) {
        return arity == 1 ? member : 31 - Integer.numberOfLeadingZeros(member + 1);
    }

    private int height() {
        return depth(size - 1);
    }
}
