package dev.dryrack.openvx.plan;

import dev.dryrack.openvx.chip.Manycore;
import dev.dryrack.openvx.graph.NodePass;
import dev.dryrack.openvx.image.ImageType;
import dev.dryrack.openvx.image.Rect;
import dev.dryrack.openvx.kernel.ImageReduction;
import java.util.stream.IntStream;

/** What a group's work costs on the chip, and a quick forecast of its time by which plans are compared. */
public record ChipCosts(Manycore chip, int clusters, int buffers) {
    /** Partial results that are larger than this part of a cluster's memory go through DDR. */
    private static final int MAILBOX_DIVISOR = 32;
    /** In the forecast, this much of the shorter of computing and moving fails to hide behind the longer. */
    private static final double EXPOSED = 0.1;

    /** Microseconds of one cluster. */
    public double arithmetic(NodePass step, long pixels) {
        return chip.clusterTime(chip.cycles(step.kernel()) * step.pass().weight() * (double) pixels);
    }

    /** Microseconds for which a tile keeps a cluster's cores busy. */
    public double compute(FusedGroup group, FusedGroup.Footprint footprint) {
        double time = 0;
        for (int step = 0; step < group.steps().size(); step++) {
            time += chip.forkJoin().microseconds()
                    + arithmetic(group.steps().get(step), footprint.computed()[step].pixels());
        }
        return time;
    }

    /** All the clusters' partial results together. */
    public long gatheredBytes(NodePass step, ImageReduction<?> reduction) {
        return clusters * reduction.partialBytes().applyAsLong(step.domain().pixels() / clusters);
    }

    public long mailboxBytes() {
        return chip.usableBytes() / MAILBOX_DIVISOR;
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
        double in = 0;
        double out = 0;
        for (int image = 0; image < group.images().size(); image++) {
            ImageType type = group.images().get(image).type();
            if (group.isGot(image)) {
                in += load(type, footprint.held()[image].clip(type.bounds()));
            } else if (group.isPut(image)) {
                out += load(type, tile);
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

    private double load(ImageType type, Rect region) {
        return chip.load(type.format().bytes(region.pixels()), region.height());
    }
}
