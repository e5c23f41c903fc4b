package dev.dryrack.openvx.plan;

import static java.util.stream.Collectors.joining;

import dev.dryrack.openvx.graph.GraphImage;
import dev.dryrack.openvx.graph.NodePass;
import dev.dryrack.openvx.graph.VisionGraph;
import dev.dryrack.openvx.image.ImageType;
import dev.dryrack.openvx.image.Rect;
import dev.dryrack.openvx.kernel.Reach;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;

/**
 * Consecutive steps that run one after another on each tile, so that the images between them are never stored whole.
 *
 * <p>Its images are numbered: first those that it gets, then those that its steps write.
 */
public final class FusedGroup {
    /**
     * What a tile involves.
     *
     * @param held for each image, what its buffer holds, which may reach past the image's edge
     * @param computed for each step, the tile and the halo that later steps need
     */
    public record Footprint(Rect[] held, Rect[] computed) {}

    private final int first;
    private final List<NodePass> steps;
    private final List<GraphImage> images = new ArrayList<>();
    private final int gets;
    private final BitSet puts = new BitSet();
    private final int[][] reads;
    private final int[][] writes;
    private final int[] buffer;
    private int bufferCount;

    /** The steps from {@code first} up to, but without, {@code end}. */
    FusedGroup(VisionGraph graph, int first, int end) {
        this.first = first;
        steps = graph.steps().subList(first, end);
        List<GraphImage> written =
                steps.stream().flatMap(step -> step.outputs().stream()).toList();
        steps.stream()
                .flatMap(step -> step.inputs().stream())
                .distinct()
                .filter(image -> !written.contains(image))
                .forEach(images::add);
        gets = images.size();
        for (GraphImage image : written) {
            puts.set(images.size(), graph.isOutput(image) || graph.lastReader(image) >= end);
            images.add(image);
        }
        reads = steps.stream().map(step -> numbers(step.inputs())).toArray(int[][]::new);
        writes = steps.stream().map(step -> numbers(step.outputs())).toArray(int[][]::new);
        buffer = new int[images.size()];
        assignBuffers(graph);
    }

    /** Whether a step may be fused in front of those that follow it. */
    static boolean canPrecede(NodePass step, List<NodePass> following) {
        return following.stream()
                .allMatch(later -> later.domain().equals(step.domain())
                        && later.node() != step.node()
                        && !(later.pass().reach().scattered()
                                && !Collections.disjoint(later.inputs(), step.outputs())));
    }

    private int[] numbers(List<GraphImage> edges) {
        return edges.stream().mapToInt(images::indexOf).toArray();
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
        return footprint(tile, domain());
    }

    private Footprint footprint(Rect tile, Rect bounds) {
        Rect[] held = new Rect[images.size()];
        Rect[] computed = new Rect[steps.size()];
        for (int step = steps.size() - 1; step >= 0; step--) {
            Rect wanted = tile;
            for (int image : writes[step]) {
                wanted = wanted.union(held[image]);
            }
            for (int image : writes[step]) {
                held[image] = wanted;
            }
            computed[step] = wanted.clip(bounds);
            Reach reach = steps.get(step).pass().reach();
            for (int input = 0; input < reads[step].length; input++) {
                int image = reads[step][input];
                held[image] = reach.need(input, computed[step]).union(held[image]);
            }
        }
        return new Footprint(held, computed);
    }

    /** The columns to each side of a tile, and the rows above and below it, that are read with it. */
    public record Halo(int x, int y) {}

    /** Inputs that are scaled or warped have no halo in this sense. */
    public Halo halo() {
        Rect[] held = footprint(new Rect(0, 0, 1, 1), domain().grow(ImageType.MAX_SIDE, ImageType.MAX_SIDE))
                .held();
        Rect widest = new Rect(0, 0, 1, 1);
        for (int image = 0; image < held.length; image++) {
            if (images.get(image).type().bounds().equals(domain())) {
                widest = widest.union(held[image]);
            }
        }
        return new Halo(-widest.left(), -widest.top());
    }

    /** Raises each buffer's size to what this tile needs. */
    void growBuffers(long[] sizes, Footprint footprint, int copies) {
        for (int image = 0; image < images.size(); image++) {
            long bytes = images.get(image).type().format().bytes(footprint.held()[image].pixels());
            sizes[buffer[image]] =
                    Math.max(sizes[buffer[image]], isGot(image) || isPut(image) ? copies * bytes : bytes);
        }
    }

    /** The index in the graph of its first step. */
    int first() {
        return first;
    }

    /** The index in the graph of the step after its last. */
    public int end() {
        return first + steps.size();
    }

    public Rect domain() {
        return steps.get(0).domain();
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
