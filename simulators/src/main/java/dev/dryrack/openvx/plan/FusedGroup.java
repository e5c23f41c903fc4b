package dev.dryrack.openvx.plan;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.dryrack.openvx.graph.VisionGraph;
import dev.dryrack.openvx.image.Planes;
import dev.dryrack.openvx.image.Rect;
import dev.dryrack.openvx.kernel.GraphImage;
import dev.dryrack.openvx.kernel.InputReach;
import dev.dryrack.openvx.kernel.ItemPass;
import dev.dryrack.openvx.kernel.NodePass;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Consecutive steps that run one after another on each tile, so that the images between them are never stored whole.
 *
 * <p>Tiles are cut from the largest of the steps' domains, and each step owns the same part of its own. So the tile from
 * (64, 32) to (128, 64) of a pyramid's first level owns (32, 16) to (64, 32) of the next. To compute that, the first
 * level is computed two pixels beyond the tile.
 *
 * <p>Its images are numbered: first those that it gets, then those that its steps write.
 */
public final class FusedGroup {
    /**
     * What a tile involves. Where a tile is smaller than one pixel of a step, the step's rectangles may be empty.
     *
     * @param held for each image, what its buffer holds, which may reach past the image's edge
     * @param owned for each step, the part of its domain for which this tile answers
     * @param computed for each step, that and the halo that later steps need
     */
    public record Footprint(Rect[] held, Rect[] owned, Rect[] computed) {}

    private final int first;
    private final List<NodePass> steps;
    private final Rect domain;
    private final List<GraphImage> images = new ArrayList<>();
    private final int gets;
    private final BitSet puts = new BitSet();
    private final int[][] reads;
    private final int[][] writes;
    private final TileShare[] shares;
    /** For each image, the planes that are got or put. */
    private final Planes[] moved;

    private final int[] buffer;
    private int bufferCount;

    /** The steps from {@code first} up to, but without, {@code end}. */
    FusedGroup(VisionGraph graph, int first, int end) {
        this.first = first;
        steps = graph.steps().subList(first, end);
        domain = steps.stream()
                .map(NodePass::domain)
                .reduce((a, b) -> b.pixels() > a.pixels() ? b : a)
                .orElseThrow();
        Map<String, Integer> channelsRead = new HashMap<>();
        List<GraphImage> written = new ArrayList<>();
        Set<String> seen = new HashSet<>();
        for (NodePass step : steps) {
            for (GraphImage input : step.inputs()) {
                channelsRead.merge(input.name(), step.pass().reach().channels(), (a, b) -> a | b);
                if (seen.add(input.name())) {
                    images.add(input);
                }
            }
            step.outputs().forEach(output -> seen.add(output.name()));
            written.addAll(step.outputs());
        }
        gets = images.size();
        images.addAll(written);
        moved = new Planes[images.size()];
        Map<String, Integer> numbers = new HashMap<>();
        for (int number = 0; number < moved.length; number++) {
            GraphImage image = images.get(number);
            int channels = isGot(number)
                    ? requireNonNull(channelsRead.get(image.name()))
                    : graph.channelsNeededFrom(end, image);
            puts.set(number, !isGot(number) && channels != 0);
            moved[number] = Planes.holding(image.type().format(), channels);
            numbers.put(image.name(), number);
        }
        reads = steps.stream().map(step -> numbered(step.inputs(), numbers)).toArray(int[][]::new);
        writes = steps.stream().map(step -> numbered(step.outputs(), numbers)).toArray(int[][]::new);
        shares = steps.stream().map(step -> TileShare.of(domain, step)).toArray(TileShare[]::new);
        buffer = new int[images.size()];
        assignBuffers(graph);
    }

    /**
     * Whether a step may be fused in front of those that follow it. A list must be complete before it is read, and so must
     * an image that is read at scattered places. One buffer cannot serve both such a reader and another.
     */
    static boolean canPrecede(NodePass step, List<NodePass> following) {
        for (NodePass later : following) {
            boolean scatters = later.pass().reach().scattered();
            if (step.pass() instanceof ItemPass
                    || later.pass() instanceof ItemPass
                    || (!later.listsRead().isEmpty()
                            && !step.listsWritten().isEmpty()
                            && !Collections.disjoint(
                                    later.namesRead(),
                                    step.listsWritten().stream()
                                            .map(use -> use.list().name())
                                            .toList()))
                    || (scatters && !Collections.disjoint(later.inputs(), step.outputs()))
                    || (scatters != step.pass().reach().scattered()
                            && !Collections.disjoint(later.inputs(), step.inputs()))) {
                return false;
            }
        }
        return true;
    }

    private static int[] numbered(List<GraphImage> some, Map<String, Integer> numbers) {
        int[] found = new int[some.size()];
        Arrays.setAll(found, i -> requireNonNull(numbers.get(some.get(i).name())));
        return found;
    }

    /** An image that is moved has a buffer to itself. The others take over one whose last reader has run. */
    private void assignBuffers(VisionGraph graph) {
        for (int image = 0; image < gets; image++) {
            buffer[image] = bufferCount++;
        }
        Deque<Integer> free = new ArrayDeque<>();
        List<Integer> live = new ArrayList<>();
        for (int step = 0; step < steps.size(); step++) {
            for (int image : writes[step]) {
                buffer[image] = isPut(image) || free.isEmpty() ? bufferCount++ : free.pop();
                if (!isPut(image)) {
                    live.add(image);
                }
            }
            for (Iterator<Integer> each = live.iterator(); each.hasNext(); ) {
                int image = each.next();
                if (graph.lastReader(images.get(image)) <= first + step) {
                    free.push(buffer[image]);
                    each.remove();
                }
            }
        }
    }

    /** Works backwards from the tile, so that halos grow along the chain. */
    public Footprint footprint(Rect tile) {
        return footprint(tile, false, true);
    }

    /** For a tile that stands for all: every step owns at least a pixel. */
    Footprint typicalFootprint(Rect tile) {
        return footprint(tile, true, true);
    }

    private Footprint footprint(Rect tile, boolean typical, boolean clipped) {
        Rect[] held = new Rect[images.size()];
        Arrays.fill(held, Rect.EMPTY);
        Rect[] owned = new Rect[steps.size()];
        Rect[] computed = new Rect[steps.size()];
        for (int step = steps.size() - 1; step >= 0; step--) {
            owned[step] = typical ? shares[step].atLeastAPixel(tile) : shares[step].part(tile);
            Rect wanted = owned[step];
            for (int image : writes[step]) {
                wanted = wanted.union(held[image]);
            }
            for (int image : writes[step]) {
                held[image] = wanted;
            }
            computed[step] = clipped ? wanted.clip(steps.get(step).domain()) : wanted;
            InputReach reach = steps.get(step).pass().reach();
            boolean reading = !wanted.isEmpty() && (clipped || !reach.scattered());
            for (int input = 0; reading && input < reads[step].length; input++) {
                int image = reads[step][input];
                held[image] = reach.need(input, computed[step]).union(held[image]);
            }
        }
        return new Footprint(held, owned, computed);
    }

    /** The columns to each side of a tile, and the rows above and below it, that are read with it. */
    public record TileHalo(int x, int y) {}

    /** Inputs that are scaled or warped have no halo in this sense, and nor have lists. */
    public TileHalo halo() {
        // An image's corner is the one place where the pixels of all sizes start together.
        Rect widest = new Rect(0, 0, 1, 1);
        Rect[] held = footprint(widest, true, false).held();
        for (int image = 0; !sweepsItems() && image < held.length; image++) {
            if (images.get(image).type().bounds().equals(domain)) {
                widest = widest.union(held[image]);
            }
        }
        return new TileHalo(-widest.left(), -widest.top());
    }

    /** The part of an image that is got, or put, for a tile. */
    public Rect movedPart(int image, Footprint footprint) {
        if (isGot(image)) {
            return readsPatches()
                    ? footprint.held()[image]
                    : footprint.held()[image].clip(images.get(image).type().bounds());
        }
        return footprint.owned()[writerOf(image)];
    }

    private int writerOf(int image) {
        int step = 0;
        while (writes[step].length == 0 || writes[step][writes[step].length - 1] < image) {
            step++;
        }
        return step;
    }

    /** How the tiles' results lie in an image that is put. */
    TileShare shareOf(int image) {
        return shares[writerOf(image)];
    }

    /** Of the lists and tables that a tile reads, or of those that it writes. */
    long listBytes(Footprint footprint, boolean read) {
        long bytes = 0;
        for (int step = 0; step < steps.size(); step++) {
            for (NodePass.ListUse use :
                    read ? steps.get(step).listsRead() : steps.get(step).listsWritten()) {
                bytes += use.bytes()
                        .applyAsLong(
                                read ? footprint.computed()[step] : footprint.owned()[step]);
            }
        }
        return bytes;
    }

    /** Raises each buffer's size to what this tile needs. After those of the images comes one for the lists. */
    void growBuffers(long[] sizes, Footprint footprint, int copies) {
        for (int image = 0; image < images.size(); image++) {
            int pixels = footprint.held()[image].pixels();
            long bytes = isGot(image)
                    ? moved[image].bytes(pixels)
                    : images.get(image).type().format().bytes(pixels);
            sizes[buffer[image]] =
                    Math.max(sizes[buffer[image]], isGot(image) || isPut(image) ? copies * bytes : bytes);
        }
        sizes[bufferCount] =
                Math.max(sizes[bufferCount], copies * (listBytes(footprint, true) + listBytes(footprint, false)));
    }

    /** The index in the graph of its first step. */
    public int first() {
        return first;
    }

    /** The index in the graph of the step after its last. */
    public int end() {
        return first + steps.size();
    }

    public Rect domain() {
        return domain;
    }

    /** Whether its tiles are of keypoints, cells or windows, and not of pixels. */
    public boolean sweepsItems() {
        return steps.get(0).pass() instanceof ItemPass;
    }

    public boolean readsPatches() {
        return steps.get(0).pass().reach().patches();
    }

    public List<NodePass> steps() {
        return steps;
    }

    public List<GraphImage> images() {
        return images;
    }

    public boolean isGot(int image) {
        return image < gets;
    }

    public boolean isPut(int image) {
        return puts.get(image);
    }

    public Planes movedPlanes(int image) {
        return moved[image];
    }

    public List<GraphImage> got() {
        return images.subList(0, gets);
    }

    public List<GraphImage> put() {
        return puts.stream().mapToObj(images::get).toList();
    }

    public int[] reads(int step) {
        return reads[step];
    }

    public int[] writes(int step) {
        return writes[step];
    }

    public int bufferOf(int image) {
        return buffer[image];
    }

    public int bufferCount() {
        return bufferCount;
    }

    public String kernels() {
        return steps.stream().map(NodePass::kernel).collect(joining(" + "));
    }
}
