package dev.dryrack.openvx.runtime;

import dev.dryrack.openvx.image.Planes;
import dev.dryrack.openvx.image.Rect;
import dev.dryrack.openvx.kernel.GraphImage;
import dev.dryrack.openvx.kernel.ImageReduction;
import dev.dryrack.openvx.kernel.NodePass;
import dev.dryrack.openvx.plan.FramePlan;
import dev.dryrack.openvx.plan.FusedGroup;
import dev.dryrack.openvx.plan.Spread;
import dev.dryrack.openvx.plan.TiledGroup;
import dev.dryrack.openvx.plan.Tiling;
import dev.dryrack.openvx.runtime.TileTurn.DmaTransfer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The commands by which the clusters work through a stage's tiles. */
record TileSuperstep(FramePlan plan, TiledGroup stage) implements Superstep {
    @Override
    public String name() {
        return stage.group().kernels();
    }

    @Override
    public int turns(int cluster) {
        Tiling tiling = stage.tiling();
        return cluster < tiling.clusters() ? tiling.firstTile(cluster + 1) - tiling.firstTile(cluster) : 0;
    }

    @Override
    public TileTurn turn(int cluster, int index) {
        FusedGroup group = stage.group();
        Rect tile = stage.tiling().tile(stage.tiling().firstTile(cluster) + index);
        FusedGroup.Footprint footprint = group.footprint(tile);
        List<DmaTransfer> gets = new ArrayList<>();
        List<DmaTransfer> puts = new ArrayList<>();
        for (int number = 0; number < group.images().size(); number++) {
            GraphImage image = group.images().get(number);
            Spread spread = plan.spread(image).orElse(null);
            if (group.isGot(number) && spread != null) {
                gets.addAll(fromOwners(number, group.movedPart(number, footprint), spread, cluster));
            } else if (spread == null && (group.isGot(number) || group.isPut(number))) {
                (group.isGot(number) ? gets : puts)
                        .add(transfer(number, DmaTransfer.DDR, group.movedPart(number, footprint)));
            }
        }
        double useful = 0;
        for (int number = 0; number < group.steps().size(); number++) {
            NodePass step = group.steps().get(number);
            useful += plan.costs().arithmetic(step, footprint.owned()[number].pixels());
            addLists(step.listsRead(), footprint.computed()[number], gets);
            addLists(step.listsWritten(), footprint.owned()[number], puts);
            if (step.awaitsReduction() && index == 0) {
                addPartial(plan.graph().steps().get(group.first() + number - 1), cluster, gets);
            } else if (step.pass() instanceof ImageReduction && index == turns(cluster) - 1) {
                addPartial(step, cluster, puts);
            }
        }
        gets.removeIf(transfer -> transfer.bytes() == 0);
        puts.removeIf(transfer -> transfer.bytes() == 0);
        return new TileTurn(gets, plan.costs().compute(group, footprint), useful, puts);
    }

    /**
     * Of an image on the chip, a cluster reads its own part where it lies, and gets the rest from its owners. Patches may lie
     * anywhere, so each owner is asked for its share of them.
     */
    private Collection<DmaTransfer> fromOwners(int image, Rect region, Spread spread, int cluster) {
        double pixels = stage.group().images().get(image).type().pixels();
        Map<Integer, DmaTransfer> byOwner = new TreeMap<>();
        for (Spread.ClusterHolding holding : spread.holdings()) {
            Rect part = stage.group().readsPatches()
                    ? new Rect(0, 0, region.width(), (int)
                            Math.round(region.height() * (holding.part().pixels() / pixels)))
                    : holding.part().clip(region);
            if (holding.cluster() != cluster && !part.isEmpty()) {
                byOwner.merge(
                        holding.cluster(),
                        transfer(image, holding.cluster(), part),
                        (a, b) -> new DmaTransfer(a.what(), a.peer(), a.bytes() + b.bytes(), a.rows() + b.rows()));
            }
        }
        return byOwner.values();
    }

    private DmaTransfer transfer(int image, int peer, Rect region) {
        Planes planes = stage.group().movedPlanes(image);
        return new DmaTransfer(
                stage.group().images().get(image).name(), peer, planes.bytes(region.pixels()), planes.rows(region));
    }

    private static void addLists(List<NodePass.ListUse> uses, Rect region, List<DmaTransfer> transfers) {
        for (NodePass.ListUse use : uses) {
            transfers.add(new DmaTransfer(
                    use.list().name(), DmaTransfer.DDR, use.bytes().applyAsLong(region), region.height()));
        }
    }

    /** A cluster's part of a reduction's result, on its way to be combined or on its way back. */
    private void addPartial(NodePass step, int cluster, List<DmaTransfer> transfers) {
        ImageReduction<?> reduction = (ImageReduction<?>) step.pass();
        int peer = CombineSuperstep.meetingPlace(plan, step);
        if (peer != cluster) {
            transfers.add(new DmaTransfer(
                    "partial " + step.kernel(),
                    peer,
                    reduction
                            .partialBytes()
                            .applyAsLong((long) stage.tiling().pixelsOf(cluster)
                                    * step.domain().pixels()
                                    / stage.group().domain().pixels()),
                    1));
        }
    }
}
