package dev.dryrack.cluster.collective;

/** One round in which each member exchanges with both its neighbours along some axes of a grid. */
record Halo(Grid grid, int[] axes, double[] bytes) implements Pattern {
    @Override
    public int rounds() {
        return 1;
    }

    @Override
    public long messages() {
        return (long) grid.ranks() * fanOut();
    }

    @Override
    public int sends(int round, int member) {
        return fanOut();
    }

    @Override
    public int receives(int round, int member) {
        return fanOut();
    }

    @Override
    public int to(int round, int member, int lane) {
        return grid.neighbour(member, axes[lane / 2], lane % 2 == 0 ? 1 : -1);
    }

    @Override
    public double scale(int lane) {
        return bytes[lane / 2];
    }

    @Override
    public int fanOut() {
        return 2 * axes.length;
    }

    @Override
    public int fanIn() {
        return fanOut();
    }

    @Override
    public boolean involvesAll() {
        return true;
    }
}
