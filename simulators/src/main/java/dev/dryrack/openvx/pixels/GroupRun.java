package dev.dryrack.openvx.pixels;

import static java.util.Objects.requireNonNull;

import dev.dryrack.openvx.image.Image;
import dev.dryrack.openvx.image.ImageType;
import dev.dryrack.openvx.image.Rect;
import dev.dryrack.openvx.image.TileBuffer;
import dev.dryrack.openvx.kernel.GraphList;
import dev.dryrack.openvx.kernel.ImageMapping;
import dev.dryrack.openvx.kernel.ImageReduction;
import dev.dryrack.openvx.kernel.ItemPass;
import dev.dryrack.openvx.kernel.NodePass;
import dev.dryrack.openvx.kernel.PixelFunction;
import dev.dryrack.openvx.plan.FusedGroup;
import dev.dryrack.openvx.plan.TiledGroup;
import dev.dryrack.openvx.plan.Tiling;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntConsumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Carries out one stage as the clusters would: a step sees only the buffers of its tile, never a whole image. */
final class GroupRun {
    /** The weighted pixels between two checkpoints. */
    private static final double STRIP_WORK = 1 << 20;

    private final FusedGroup group;
    private final Tiling tiling;
    private final Pixels pixels;
    private final Runnable checkpoint;
    private final TileBuffer[] buffers;
    /** By step; null for one whose pixels are not known or not needed. */
    private final @Nullable PixelFunction[] bodies;

    /** By step, the buffers that it reads and those that it writes. */
    private final TileBuffer[][] inputs;

    private final TileBuffer[][] outputs;
    private final BitSet fetched = new BitSet();
    /** For each image, the first with which it shares a layout. */
    private final int[] layoutOf;

    private final List<Gathering<?>> gatherings = new ArrayList<>();

    /** The tally of the cluster at work, and those of the clusters before it, combined. */
    private final class Gathering<T extends ImageReduction.PartialResult<T>> {
        private final ImageReduction<T> reduction;
        private final GraphList result;
        private final T combined;
        private T partial;

        Gathering(ImageReduction<T> reduction, GraphList result) {
            this.reduction = reduction;
            this.result = result;
            combined = reduction.empty().get();
            partial = reduction.empty().get();
        }

        PixelFunction body() {
            return (in, out, region) -> partial.add(in[0], region);
        }

        void nextCluster() {
            combined.merge(partial);
            partial = reduction.empty().get();
        }

        void conclude() {
            pixels.put(result, reduction.conclusion().apply(combined, checkpoint));
        }
    }

    GroupRun(TiledGroup stage, Predicate<NodePass> wanted, Pixels pixels, Runnable checkpoint) {
        this.pixels = pixels;
        this.checkpoint = checkpoint;
        group = stage.group();
        tiling = stage.tiling();
        buffers = Stream.generate(TileBuffer::new).limit(group.bufferCount()).toArray(TileBuffer[]::new);
        bodies = new PixelFunction[group.steps().size()];
        layoutOf = layouts(group);
        inputs = new TileBuffer[bodies.length][];
        outputs = new TileBuffer[bodies.length][];
        for (int step = 0; step < bodies.length; step++) {
            inputs[step] =
                    Arrays.stream(group.reads(step)).mapToObj(this::buffer).toArray(TileBuffer[]::new);
            outputs[step] =
                    Arrays.stream(group.writes(step)).mapToObj(this::buffer).toArray(TileBuffer[]::new);
            if (wanted.test(group.steps().get(step))) {
                bodies[step] = start(group.steps().get(step));
                Arrays.stream(group.reads(step))
                        .filter(image -> group.isGot(image) && !group.readsPatches())
                        .forEach(fetched::set);
            }
        }
    }

    /** Images of one size share a layout, but for those that are read at scattered places. */
    private static int[] layouts(FusedGroup group) {
        BitSet scattered = new BitSet();
        for (int step = 0; step < group.steps().size(); step++) {
            if (group.steps().get(step).pass().reach().scattered()) {
                Arrays.stream(group.reads(step)).forEach(scattered::set);
            }
        }
        Map<Rect, Integer> firstOfSize = new HashMap<>();
        int[] layouts = new int[group.images().size()];
        Arrays.setAll(
                layouts,
                image -> scattered.get(image)
                        ? image
                        : firstOfSize.computeIfAbsent(
                                group.images().get(image).type().bounds(), size -> image));
        return layouts;
    }

    private PixelFunction start(NodePass step) {
        if (step.pass() instanceof ImageReduction<?> reduction) {
            Gathering<?> gathering =
                    new Gathering<>(reduction, step.listsWritten().get(0).list());
            gatherings.add(gathering);
            return gathering.body();
        } else if (step.pass() instanceof ItemPass items) {
            ItemPass.ItemBatch batch = items.starter()
                    .start(
                            step.inputs().stream().map(pixels::image).toList(),
                            step.listsRead().stream()
                                    .map(use -> pixels.value(use.list()))
                                    .toList());
            for (int i = 0; i < batch.results().size(); i++) {
                pixels.put(step.listsWritten().get(i).list(), batch.results().get(i));
            }
            return batch.body();
        }
        return step.awaitsReduction()
                ? pixels.takeBody(step.listsRead().get(0).list())
                : requireNonNull(((ImageMapping) step.pass()).body());
    }

    void run() {
        for (int cluster = 0; cluster < tiling.clusters(); cluster++) {
            for (int tile = tiling.firstTile(cluster); tile < tiling.firstTile(cluster + 1); tile++) {
                run(group.footprint(tiling.tile(tile)));
            }
            gatherings.forEach(Gathering::nextCluster);
        }
        gatherings.forEach(Gathering::conclude);
    }

    private void run(FusedGroup.Footprint footprint) {
        Rect[] layouts = new Rect[layoutOf.length];
        Arrays.fill(layouts, Rect.EMPTY);
        for (int image = 0; image < layouts.length; image++) {
            layouts[layoutOf[image]] = layouts[layoutOf[image]].union(footprint.held()[image]);
        }
        IntConsumer claim = image -> buffer(image)
                .hold(
                        layouts[layoutOf[image]],
                        footprint.held()[image],
                        type(image).format());
        for (int image = fetched.nextSetBit(0); image >= 0; image = fetched.nextSetBit(image + 1)) {
            claim.accept(image);
            whole(image).get(group.movedPart(image, footprint), group.movedPlanes(image), buffer(image));
        }
        for (int step = 0; step < bodies.length; step++) {
            PixelFunction body = bodies[step];
            if (body != null && !footprint.computed()[step].isEmpty()) {
                for (int image : group.writes(step)) {
                    claim.accept(image);
                }
                compute(step, body, footprint.computed()[step]);
                for (int image : group.writes(step)) {
                    if (group.isPut(image)) {
                        whole(image).put(footprint.owned()[step], group.movedPlanes(image), buffer(image));
                    }
                }
            }
        }
    }

    private void compute(int step, PixelFunction body, Rect region) {
        NodePass pass = group.steps().get(step);
        // The border applies to each node's own input, fused or not, and two readers of one image may differ in it.
        for (int image : group.reads(step)) {
            buffer(image).pad(type(image).bounds(), pass.border());
        }

        int rows = (int)
                Math.max(1, Math.min(region.height(), STRIP_WORK / (pass.pass().weight() * region.width())));
        for (int top = region.top(); top < region.bottom(); top += rows) {
            checkpoint.run();
            body.compute(
                    inputs[step],
                    outputs[step],
                    new Rect(region.left(), top, region.right(), Math.min(region.bottom(), top + rows)));
        }
    }

    private TileBuffer buffer(int image) {
        return buffers[group.bufferOf(image)];
    }

    private ImageType type(int image) {
        return group.images().get(image).type();
    }

    private Image whole(int image) {
        return pixels.image(group.images().get(image));
    }
}
