package dev.dryrack.cluster.nccl;

import static java.util.Objects.requireNonNull;

import dev.dryrack.cluster.collective.Operation;
import dev.dryrack.cluster.hardware.OffloadUnit;
import dev.dryrack.cluster.nccl.Island.Rail;
import dev.dryrack.cluster.offload.CoreTree;
import dev.dryrack.cluster.offload.OffloadedReduction;
import java.util.List;
import java.util.function.IntUnaryOperator;

/** Lays the algorithms that reduce within each island, and then up a tree of islands or of switches. */
record TreeLayouts(IslandMap on) {
    Layout tree() {
        Streams streams = on.streams();
        for (List<Island> group : on.groups) {
            on.detailed(group).forEach(island -> chains(streams, island, group.size() > 1));
            doubleBinaryTree(streams, group);
        }
        double within = 2 * (on.largest.size() - 1);
        Layout.Hops hops = on.hops(within, treeHops(), streams, within + treeHops());
        return streams.layout(NcclAlgorithm.TREE, on.nccl.treeEfficiency(), hops, new Layout.Volume(2, 1, 1, 0));
    }

    /** Up and down an island, in a chain that starts at each rail's GPU. */
    private void chains(Streams streams, Island island, boolean leaves) {
        for (List<Integer> ring : island.shape().rings()) {
            double[] notTaken = new double[ring.size()];
            if (leaves) {
                island.rails().forEach(rail -> notTaken[ring.indexOf(rail.member())] += rail.share());
            } else {
                notTaken[0] = 1;
            }
            streams.around(
                    island,
                    ring,
                    notTaken,
                    1 / on.nccl.chainEfficiency() / island.shape().rings().size(),
                    true);
        }
    }

    /** Up and down two binary trees, each with half the data. An island that is inside one is a leaf of the other. */
    private void doubleBinaryTree(Streams streams, List<Island> group) {
        int count = group.size();
        double[] sent = new double[count];
        IntUnaryOperator second = count % 2 == 0 ? index -> count - 1 - index : index -> (index + 1) % count;
        for (IntUnaryOperator place : List.of(IntUnaryOperator.identity(), second)) {
            for (int index = 1; index < count; index++) {
                int bit = Integer.lowestOneBit(index);
                int above = (index ^ bit) | (bit << 1);
                int parent = place.applyAsInt(above < count ? above : index ^ bit);
                int child = place.applyAsInt(index);
                on.connect(streams, group.get(child), group.get(parent), on.channelsPerRail(), 0.5);
                on.connect(streams, group.get(parent), group.get(child), on.channelsPerRail(), 0.5);
                sent[child] += 0.5;
                sent[parent] += 0.5;
            }
        }
        for (int i = 0; count > 1 && i < on.detailed(group).size(); i++) {
            streams.inAndOut(group.get(i), sent[i]);
        }
    }

    /** The switches read a GPU's whole vector to reduce it, and the GPU then multicasts its part of the result. */
    Layout nvls(Operation operation) {
        Streams streams = on.streams();
        for (List<Island> group : on.groups) {
            on.detailed(group).forEach(island -> throughNvSwitches(streams, island, operation));
            doubleBinaryTree(streams, group);
        }
        Layout.Hops hops = on.hops(0, treeHops(), streams, 2 + treeHops());
        return streams.layout(
                NcclAlgorithm.NVLS,
                on.islands == 1 ? 1 : on.nccl.treeEfficiency(),
                hops,
                new Layout.Volume(1, 1, 1, 0));
    }

    private static void throughNvSwitches(Streams streams, Island island, Operation operation) {
        double reduced = operation == Operation.ALLGATHER ? 0 : 1;
        double multicast = operation == Operation.REDUCE_SCATTER ? 0 : 1;
        for (int member = 0; member < island.size(); member++) {
            streams.withSwitches(
                    island, member, reduced + multicast / island.size(), multicast + reduced / island.size());
        }
    }

    /** An island reduces within itself, and each rail sends its share up the network's switches once and gets it back. */
    Layout collnet() {
        OffloadUnit unit = requireNonNull(on.fabric.cluster().offload());
        boolean nvls = on.nccl.nvls() != null && on.allOnSwitches();
        Streams streams = on.streams();
        double latency = 0;
        for (List<Island> group : on.groups) {
            for (Island island : on.detailed(group)) {
                if (nvls) {
                    throughNvSwitches(streams, island, Operation.ALLREDUCE);
                } else {
                    chains(streams, island, true);
                }
                streams.inAndOut(island, 1);
            }
            for (Rail rail : on.rails(group.get(0))) {
                int[] nodes = group.stream()
                        .mapToInt(island -> island.nodeOf(rail.member()))
                        .toArray();
                CoreTree tree = new CoreTree(OffloadUnit.Tree.SWITCHES, on.fabric, nodes, rail.port());
                OffloadedReduction.Pace pace = OffloadedReduction.pace(unit, tree);
                streams.overNetwork(tree.loads(true), rail.share());
                streams.limit(pace.limit(), rail.share());
                latency = Math.max(latency, pace.latency());
            }
        }
        double within = nvls ? 2 : 2 * (on.largest.size() - 1);
        Layout.Hops hops = new Layout.Hops(
                within * on.nvlinkShare(),
                within * (1 - on.nvlinkShare()),
                1,
                streams.networkLatency() + latency,
                within + 2);
        return streams.layout(NcclAlgorithm.COLLNET, 1, hops, new Layout.Volume(1, 1, 1, 0));
    }

    /** Up to the root and down again. */
    private int treeHops() {
        return 2 * (Integer.SIZE - Integer.numberOfLeadingZeros(on.islands - 1));
    }
}
