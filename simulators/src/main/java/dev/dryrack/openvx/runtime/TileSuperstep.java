package dev.dryrack.openvx.runtime;

import dev.dryrack.openvx.graph.GraphImage;
import dev.dryrack.openvx.graph.NodePass;
import dev.dryrack.openvx.image.Rect;
import dev.dryrack.openvx.kernel.ImageReduction;
import dev.dryrack.openvx.plan.FramePlan;
import dev.dryrack.openvx.plan.FusedGroup;
import dev.dryrack.openvx.plan.TiledGroup;
import dev.dryrack.openvx.plan.Tiling;
import dev.dryrack.openvx.runtime.TileTurn.DmaTransfer;
import java.util.ArrayList;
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
            if (group.isGot(number)) {
                fetch(image, footprint.held()[number].clip(image.type().bounds()), cluster, gets);
            } else if (group.isPut(number) && plan.spread(image).isEmpty()) {
                puts.add(transfer(image, DmaTransfer.DDR, tile));
            }
        }
        double useful = 0;
        for (NodePass step : group.steps()) {
            useful += plan.costs().arithmetic(step, tile.pixels());
            if (step.awaitsReduction() && index == 0) {
                List<NodePass> steps = plan.graph().steps();
                addPartial(steps.get(steps.indexOf(step) - 1), cluster, gets);
            } else if (step.pass() instanceof ImageReduction && index == turns(cluster) - 1) {
                addPartial(step, cluster, puts);
            }
        }
        return new TileTurn(gets, plan.costs().compute(group, footprint), useful, puts);
    }

    /** Of an image on the chip, a cluster reads its own part where it lies, and gets the rest from its owners. */
    private void fetch(GraphImage image, Rect region, int cluster, List<DmaTransfer> gets) {
        plan.spread(image)
                .ifPresentOrElse(
                        spread -> {
                            Map<Integer, DmaTransfer> byOwner = new TreeMap<>();
                            spread.split(
                                    region,
                                    (owner, part) -> byOwner.merge(
                                            owner,
                                            transfer(image, owner, part),
                                            (a, b) -> new DmaTransfer(
                                                    a.what(), owner, a.bytes() + b.bytes(), a.rows() + b.rows())));
                            byOwner.remove(cluster);
                            gets.addAll(byOwner.values());
                        },
                        () -> gets.add(transfer(image, DmaTransfer.DDR, region)));
    }

    private static DmaTransfer transfer(GraphImage image, int peer, Rect region) {
        return new DmaTransfer(image.name(), peer, image.type().format().bytes(region.pixels()), region.height());
    }

    /** A cluster's part of a reduction's result, on its way to be combined or on its way back. */
    private void addPartial(NodePass step, int cluster, List<DmaTransfer> transfers) {
        ImageReduction<?> reduction = (ImageReduction<?>) step.pass();
        int peer = CombineSuperstep.meetingPlace(plan, step);
        if (peer != cluster) {
            transfers.add(new DmaTransfer(
                    "partial " + step.kernel(),
                    peer,
                    reduction.partialBytes().applyAsLong(stage.tiling().pixelsOf(cluster)),
                    1));
        }
    }
}
