package dev.dryrack.openvx.pixels;

import static java.util.Objects.requireNonNull;

import dev.dryrack.kind.Context;
import dev.dryrack.openvx.graph.NodePass;
import dev.dryrack.openvx.image.Border;
import dev.dryrack.openvx.image.Image;
import dev.dryrack.openvx.image.ImageType;
import dev.dryrack.openvx.image.Rect;
import dev.dryrack.openvx.image.TileBuffer;
import dev.dryrack.openvx.kernel.Body;
import dev.dryrack.openvx.kernel.ImageMapping;
import dev.dryrack.openvx.kernel.ImageReduction;
import dev.dryrack.openvx.plan.FusedGroup;
import dev.dryrack.openvx.plan.TiledGroup;
import dev.dryrack.openvx.plan.Tiling;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Carries out one stage as the clusters would: a step sees only the buffers of its tile, never a whole image. */
final class GroupRun {
    private final FusedGroup group;
    private final Tiling tiling;
    private final Border border;
    private final Map<String, Image> wholeImages;
    private final TileBuffer[] buffers;
    private final List<Body> bodies = new ArrayList<>();
    private final Map<Integer, Gathering<?>> gatherings = new LinkedHashMap<>();

    /** The tally of the cluster at work, and those of the clusters before it, combined. */
    private static final class Gathering<T extends ImageReduction.Tally<T>> {
        private final ImageReduction<T> reduction;
        private final T combined;
        private T partial;

        Gathering(ImageReduction<T> reduction) {
            this.reduction = reduction;
            combined = reduction.empty().get();
            partial = reduction.empty().get();
        }

        void add(TileBuffer[] in, TileBuffer[] out, Rect region) {
            partial.add(in[0], region);
        }

        void nextCluster() {
            combined.merge(partial);
            partial = reduction.empty().get();
        }

        ImageReduction.Conclusion conclude() {
            return reduction.conclusion().apply(combined);
        }
    }

    /** @param secondPasses by node, the bodies that earlier reductions gave; those that are used are removed */
    GroupRun(TiledGroup stage, Border border, Map<String, Image> wholeImages, Map<Integer, Body> secondPasses) {
        this.border = border;
        this.wholeImages = wholeImages;
        group = stage.group();
        tiling = stage.tiling();
        buffers = Stream.generate(TileBuffer::new).limit(group.bufferCount()).toArray(TileBuffer[]::new);
        for (NodePass step : group.steps()) {
            if (step.pass() instanceof ImageReduction<?> reduction) {
                Gathering<?> gathering = new Gathering<>(reduction);
                gatherings.put(step.node(), gathering);
                bodies.add(gathering::add);
            } else {
                bodies.add(requireNonNull(
                        step.awaitsReduction() ? secondPasses.remove(step.node()) : ((ImageMapping) step.pass()).body()));
            }
        }
    }

    /** Gives, by node, what the stage's reductions came to. */
    Map<Integer, ImageReduction.Conclusion> run(Context context) {
        for (int cluster = 0; cluster < tiling.clusters(); cluster++) {
            for (int tile = tiling.firstTile(cluster); tile < tiling.firstTile(cluster + 1); tile++) {
                context.checkpoint();
                run(tiling.tile(tile));
            }
            gatherings.values().forEach(Gathering::nextCluster);
        }
        Map<Integer, ImageReduction.Conclusion> conclusions = new HashMap<>();
        gatherings.forEach((node, gathering) -> conclusions.put(node, gathering.conclude()));
        return conclusions;
    }

    private void run(Rect tile) {
        FusedGroup.Footprint footprint = group.footprint(tile);
        for (int image = 0; group.isGot(image); image++) {
            Rect bounds = type(image).bounds();
            TileBuffer window = claim(image, footprint);
            whole(image).get(footprint.held()[image].clip(bounds), window);
            window.pad(bounds, border);
        }
        for (int step = 0; step < bodies.size(); step++) {
            TileBuffer[] in =
                    Arrays.stream(group.reads(step)).mapToObj(this::window).toArray(TileBuffer[]::new);
            TileBuffer[] out = Arrays.stream(group.writes(step))
                    .mapToObj(image -> claim(image, footprint))
                    .toArray(TileBuffer[]::new);
            bodies.get(step).compute(in, out, footprint.computed()[step]);
            for (int image : group.writes(step)) {
                // The border applies to every node's own input, so a fused image is padded like a whole one.
                window(image).pad(group.domain(), border);
                if (group.isPut(image)) {
                    whole(image).put(tile, window(image));
                }
            }
        }
    }

    private TileBuffer claim(int image, FusedGroup.Footprint footprint) {
        window(image).hold(footprint.held()[image], type(image).format());
        return window(image);
    }

    private TileBuffer window(int image) {
        return buffers[group.bufferOf(image)];
    }

    private ImageType type(int image) {
        return group.images().get(image).type();
    }

    private Image whole(int image) {
        return requireNonNull(wholeImages.get(group.images().get(image).name()));
    }
}
