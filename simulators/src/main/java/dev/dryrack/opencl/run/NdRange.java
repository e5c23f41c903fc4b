package dev.dryrack.opencl.run;

import java.util.List;

/** The work-items of a launch: how many work-groups there are in each dimension, and how large each is. */
public record NdRange(List<Long> groups, List<Integer> localSize) {
    public static NdRange line(long groups, int localSize) {
        return new NdRange(List.of(groups), List.of(localSize));
    }

    public int dimensions() {
        return groups.size();
    }

    public long groups(int dimension) {
        return dimension < dimensions() ? groups.get(dimension) : 1;
    }

    public int localSize(int dimension) {
        return dimension < dimensions() ? localSize.get(dimension) : 1;
    }

    public long workGroups() {
        return groups(0) * groups(1) * groups(2);
    }

    public int workGroupSize() {
        return localSize(0) * localSize(1) * localSize(2);
    }

    public long workItems() {
        return workGroups() * workGroupSize();
    }

    /** How far apart neighbours in that dimension are, when work-groups are numbered with the first changing fastest. */
    public long groupStride(int dimension) {
        return dimension == 0 ? 1 : groupStride(dimension - 1) * groups(dimension - 1);
    }

    long groupId(long group, int dimension) {
        return group / groupStride(dimension) % groups(dimension);
    }

    int localId(int item, int dimension) {
        return dimension == 0 ? item % localSize(0) : localId(item / localSize(0), dimension, 1);
    }

    private int localId(int rest, int dimension, int at) {
        return at == dimension ? rest % localSize(at) : localId(rest / localSize(at), dimension, at + 1);
    }

    long globalId(long group, int item, int dimension) {
        return groupId(group, dimension) * localSize(dimension) + localId(item, dimension);
    }
}
