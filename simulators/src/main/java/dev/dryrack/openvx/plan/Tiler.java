package dev.dryrack.openvx.plan;

import static java.util.Objects.requireNonNullElse;

import dev.dryrack.openvx.graph.PipelineSpec;
import dev.dryrack.openvx.image.ImageFormat;
import dev.dryrack.openvx.image.Rect;
import dev.dryrack.openvx.kernel.GraphImage;
import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.units.ByteSize;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Chooses a group's tiles: the size with the best forecast whose buffers fit a cluster's memory. */
final class Tiler {
    /** Buffers that take more than a quarter of the memory crowd out whole images, so they must be this much better. */
    private static final double CROWDING = 1.25;

    /** A tiling as its middle tile shows it. */
    private record TilingCandidate(Tiling tiling, long bytes, double forecast) {}

    private final PipelineSpec spec;
    private final ChipCosts costs;
    private final long usable;
    private long forecastSteps;

    Tiler(PipelineSpec spec, ChipCosts costs) {
        this.spec = spec;
        this.costs = costs;
        usable = costs.usableBytes();
    }

    long forecastSteps() {
        return forecastSteps;
    }

    /** Microseconds with the best tiles, or infinity if none fit. */
    double forecast(FusedGroup group) {
        double best = Double.POSITIVE_INFINITY;
        // Tiles so small that forking alone takes longer than the best so far need no closer look.
        double forking = costs.chip().forkJoin().microseconds()
                * group.steps().size()
                * group.domain().pixels()
                / costs.clusters();
        for (Tiling tiling : tilings(group).toList()) {
            if (forking / (tiling.width() * tiling.height()) < best) {
                TilingCandidate candidate = candidate(group, tiling);
                best = candidate.bytes() <= usable ? Math.min(best, candidate.forecast()) : best;
            }
        }
        return best;
    }

    /** Every tile is checked, since those of a warp differ. */
    Optional<TiledGroup> tile(FusedGroup group, Runnable checkpoint) {
        for (TilingCandidate candidate : candidates(group)
                .sorted(Comparator.comparingDouble(TilingCandidate::forecast))
                .toList()) {
            long bytes = exactBytes(group, candidate.tiling(), checkpoint);
            if (bytes <= usable) {
                return Optional.of(new TiledGroup(group, candidate.tiling(), bytes));
            }
        }
        return Optional.empty();
    }

    /** Refuses, at a glance, a step that cannot fit even alone. */
    void requireRoom(FusedGroup single) {
        Tiling least = smallest(single);
        long bytes = bytes(single, new long[single.bufferCount() + 1], single.footprint(least.middleTile()));
        if (bytes > usable) {
            throw refusal(single, least, bytes);
        }
    }

    InvalidInputException refusal(FusedGroup single, Runnable checkpoint) {
        Tiling least = smallest(single);
        return refusal(single, least, exactBytes(single, least, checkpoint));
    }

    private InvalidInputException refusal(FusedGroup single, Tiling tiling, long bytes) {
        int node = single.steps().get(0).node();
        return new InvalidInputException(
                usersTile(single) == null ? "/spec/nodes/" + node : "/spec/tile",
                "node " + node + " (" + single.kernels() + ") needs " + new ByteSize(bytes)
                        + " of local memory for tiles of " + tiling.width() + "x" + tiling.height()
                        + " with their halos and " + spec.buffers() + (spec.buffers() == 1 ? " buffer" : " buffers")
                        + ", but a cluster has " + new ByteSize(usable) + " free of its "
                        + costs.chip().localMemory() + "; use " + (usersTile(single) == null ? "" : "smaller tiles, ")
                        + "fewer buffers or more memory");
    }

    /** Stops at the first tile that does not fit. */
    private long exactBytes(FusedGroup group, Tiling tiling, Runnable checkpoint) {
        long[] sizes = new long[group.bufferCount() + 1];
        long bytes = 0;
        for (int tile = 0; tile < tiling.count() && bytes <= usable; tile++) {
            if (tile % 64 == 0) {
                checkpoint.run();
            }
            bytes = bytes(group, sizes, group.footprint(tiling.tile(tile)));
        }
        return bytes;
    }

    private long bytes(FusedGroup group, long[] sizes, FusedGroup.Footprint footprint) {
        group.growBuffers(sizes, footprint, spec.buffers());
        return Arrays.stream(sizes).sum() + costs.partialResultBytes(group);
    }

    private Stream<TilingCandidate> candidates(FusedGroup group) {
        return tilings(group).map(tiling -> candidate(group, tiling)).filter(candidate -> candidate.bytes() <= usable);
    }

    private TilingCandidate candidate(FusedGroup group, Tiling tiling) {
        Rect tile = tiling.middleTile();
        forecastSteps += group.steps().size();
        FusedGroup.Footprint footprint = group.typicalFootprint(tile);
        long bytes = bytes(group, new long[group.bufferCount() + 1], footprint);
        boolean crowds =
                usersTile(group) == null && spec.placement() == PipelineSpec.Placement.AUTO && bytes > usable / 4;
        return new TilingCandidate(
                tiling, bytes, costs.forecast(group, tiling, tile, footprint) * (crowds ? CROWDING : 1));
    }

    /** The image halved again and again, and each cluster's band of rows likewise, so that clusters get equal shares. */
    private Stream<Tiling> tilings(FusedGroup group) {
        if (usersTile(group) != null) {
            return Stream.of(smallest(group));
        }
        Rect domain = group.domain();
        if (domain.height() == 1) {
            return dealt(domain.width()).mapToObj(width -> tiling(group, width, 1));
        }
        int[] heights = dealt(domain.height()).toArray();
        return halves(domain.width())
                .boxed()
                .flatMap(width -> Arrays.stream(heights).mapToObj(height -> tiling(group, width, height)));
    }

    private IntStream dealt(int length) {
        int band = (length + costs.clusters() - 1) / costs.clusters();
        return IntStream.concat(halves(length).filter(part -> part > band), halves(band));
    }

    /** It is in pixels, so it does not bear on lists. */
    private PipelineSpec.@Nullable TileSize usersTile(FusedGroup group) {
        return group.sweepsItems() ? null : spec.tile();
    }

    private static IntStream halves(int length) {
        return IntStream.iterate(length, half -> half > 0, half -> half == 1 ? 0 : (half + 1) / 2);
    }

    /** The user's size, if there is one. */
    private Tiling smallest(FusedGroup group) {
        PipelineSpec.TileSize size = requireNonNullElse(usersTile(group), new PipelineSpec.TileSize(1, 1));
        return tiling(group, size.width(), size.height());
    }

    /** Clamped to the image, and rounded up so that no two tiles share a chroma sample. */
    private Tiling tiling(FusedGroup group, int width, int height) {
        Rect domain = group.domain();
        Rect tile = new Rect(0, 0, width, height).clip(domain);
        for (GraphImage image : group.images()) {
            ImageFormat format = image.type().format();
            if (format.blockWidth() > 1 && image.type().bounds().equals(domain)) {
                tile = tile.align(format.blockWidth(), format.blockHeight());
            }
        }
        return new Tiling(domain, tile.width(), tile.height(), costs.clusters());
    }
}
