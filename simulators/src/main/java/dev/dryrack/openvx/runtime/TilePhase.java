package dev.dryrack.openvx.runtime;

import dev.dryrack.openvx.graph.Edge;
import dev.dryrack.openvx.graph.Step;
import dev.dryrack.openvx.image.Rect;
import dev.dryrack.openvx.kernel.Reduction;
import dev.dryrack.openvx.plan.Group;
import dev.dryrack.openvx.plan.Plan;
import dev.dryrack.openvx.plan.Stage;
import dev.dryrack.openvx.plan.Tiling;
import dev.dryrack.openvx.runtime.Turn.Transfer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The commands by which the clusters work through a stage's tiles. */
record TilePhase(Plan plan, Stage stage) implements Phase {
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
    public Turn turn(int cluster, int index) {
        Group group = stage.group();
        Rect tile = stage.tiling().tile(stage.tiling().firstTile(cluster) + index);
        Group.Footprint footprint = group.footprint(tile);
        List<Transfer> gets = new ArrayList<>();
        List<Transfer> puts = new ArrayList<>();
        for (int number = 0; number < group.images().size(); number++) {
            Edge image = group.images().get(number);
            if (group.isGot(number)) {
                fetch(image, footprint.held()[number].clip(image.type().bounds()), cluster, gets);
            } else if (group.isPut(number) && plan.spread(image).isEmpty()) {
                puts.add(transfer(image, Transfer.DDR, tile));
            }
        }
        double useful = 0;
        for (Step step : group.steps()) {
            useful += plan.costs().arithmetic(step, tile.pixels());
            if (step.awaitsReduction() && index == 0) {
                List<Step> steps = plan.graph().steps();
                addPartial(steps.get(steps.indexOf(step) - 1), cluster, gets);
            } else if (step.pass() instanceof Reduction && index == turns(cluster) - 1) {
                addPartial(step, cluster, puts);
            }
        }
        return new Turn(gets, plan.costs().compute(group, footprint), useful, puts);
    }

    /** Of an image on the chip, a cluster reads its own part where it lies, and gets the rest from its owners. */
    private void fetch(Edge image, Rect region, int cluster, List<Transfer> gets) {
        plan.spread(image)
                .ifPresentOrElse(
                        spread -> {
                            Map<Integer, Transfer> byOwner = new TreeMap<>();
                            spread.split(
                                    region,
                                    (owner, part) -> byOwner.merge(
                                            owner,
                                            transfer(image, owner, part),
                                            (a, b) -> new Transfer(
                                                    a.what(), owner, a.bytes() + b.bytes(), a.rows() + b.rows())));
                            byOwner.remove(cluster);
                            gets.addAll(byOwner.values());
                        },
                        () -> gets.add(transfer(image, Transfer.DDR, region)));
    }

    private static Transfer transfer(Edge image, int peer, Rect region) {
        return new Transfer(image.name(), peer, image.type().format().bytes(region.pixels()), region.height());
    }

    /** A cluster's part of a reduction's result, on its way to be combined or on its way back. */
    private void addPartial(Step step, int cluster, List<Transfer> transfers) {
        Reduction<?> reduction = (Reduction<?>) step.pass();
        int peer = CombinePhase.meetingPlace(plan, step);
        if (peer != cluster) {
            transfers.add(new Transfer(
                    "partial " + step.kernel(),
                    peer,
                    reduction.partialBytes().applyAsLong(stage.tiling().pixelsOf(cluster)),
                    1));
        }
    }
}
