package dev.dryrack.openvx.plan;

import dev.dryrack.openvx.chip.Manycore;
import dev.dryrack.openvx.image.Planes;
import dev.dryrack.openvx.image.Rect;
import dev.dryrack.openvx.kernel.CustomPass;
import dev.dryrack.openvx.kernel.ImageReduction;
import dev.dryrack.openvx.kernel.NodePass;
import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.schema.Names;
import java.util.stream.IntStream;

/**
 * What a group's work costs on the chip, and a quick forecast of its time by which plans are compared.
 *
 * @param usableBytes the part of each cluster's memory that one frame may take
 */
public record ChipCosts(Manycore chip, int clusters, int buffers, long usableBytes) {
    /** Partial results that are larger than this part of a cluster's memory go through DDR. */
    private static final int MAILBOX_DIVISOR = 32;
    /** In the forecast, this much of the shorter of computing and moving fails to hide behind the longer. */
    private static final double EXPOSED = 0.1;

    /** A core's cycles for a pixel of weight 1. */
    public double cycles(NodePass step) {
        if (!(step.pass() instanceof CustomPass custom)) {
            return chip.cycles(step.kernel());
        }
        if (custom.cycles() == null) {
            throw new InvalidInputException(
                    "/spec/nodes/" + step.node() + "/params/cyclesPerPixel",
                    "is needed: what one core takes for a pixel of " + Names.quote(step.kernel()));
        }
        return custom.cycles();
    }

    /** Microseconds of one cluster. */
    public double arithmetic(NodePass step, long pixels) {
        return chip.clusterTime(cycles(step) * step.pass().weight() * (double) pixels);
    }

    /** Microseconds for which a reduction's kernel keeps the cluster busy that combines its tallies. */
    public double concluding(NodePass step) {
        return step.pass() instanceof ImageReduction<?> reduction
                ? chip.clusterTime(cycles(step)
                        * reduction.combiningWeight()
                        * step.domain().pixels())
                : 0;
    }

    /** Microseconds for which a tile keeps a cluster's cores busy. */
    public double compute(FusedGroup group, FusedGroup.Footprint footprint) {
        // A keypoint is one core's, so the last round of them takes as long as a full one.
        long round = group.readsPatches() ? chip.coresPerCluster() : 1;
        double time = 0;
        for (int step = 0; step < group.steps().size(); step++) {
            int pixels = footprint.computed()[step].pixels();
            time += pixels == 0
                    ? 0
                    : chip.forkJoin().microseconds()
                            + arithmetic(group.steps().get(step), (pixels + round - 1) / round * round);
        }
        return time;
    }

    /** All the clusters' partial results together. */
    public long gatheredBytes(NodePass step, ImageReduction<?> reduction) {
        return clusters * reduction.partialBytes().applyAsLong(step.domain().pixels() / clusters);
    }

    public long mailboxBytes() {
        return usableBytes / MAILBOX_DIVISOR;
    }

    long partialResultBytes(FusedGroup group) {
        long bytes = 0;
        for (NodePass step : group.steps()) {
            bytes += step.pass() instanceof ImageReduction<?> reduction
                    ? Math.min(mailboxBytes(), gatheredBytes(step, reduction))
                    : step.awaitsReduction() ? mailboxBytes() : 0;
        }
        return bytes;
    }

    /** Microseconds, if every tile is like this one and every image that is moved is in DDR. */
    double forecast(FusedGroup group, Tiling tiling, Rect tile, FusedGroup.Footprint footprint) {
        double in = (double) group.listBytes(footprint, true);
        double out = (double) group.listBytes(footprint, false);
        for (int image = 0; image < group.images().size(); image++) {
            if (group.isGot(image)) {
                in += load(group, image, footprint);
            } else if (group.isPut(image)) {
                out += load(group, image, footprint);
            }
        }
        int active = tiling.clusters();
        double rate = Math.min(
                chip.linkRate() * Math.min(1, (double) chip.ddr().ports().size() / active), chip.ddrRate() / active);
        double get = chip.dma().startup().microseconds() + in / rate;
        double put = chip.dma().startup().microseconds() + out / rate;
        double compute = compute(group, footprint);
        double moving = Math.max(Math.max(get, put), (in + out) * active / chip.ddrRate());
        double period =
                buffers == 1 ? get + compute + put : Math.max(compute, moving) + EXPOSED * Math.min(compute, moving);
        int busiest = IntStream.range(0, active).map(tiling::pixelsOf).max().orElseThrow();
        return get + compute + put + period * ((double) busiest / tile.pixels() - 1) + chip.barrierTime(clusters);
    }

    private double load(FusedGroup group, int image, FusedGroup.Footprint footprint) {
        Rect part = group.movedPart(image, footprint);
        Planes planes = group.movedPlanes(image);
        return chip.load(planes.bytes(part.pixels()), planes.rows(part));
    }
}
