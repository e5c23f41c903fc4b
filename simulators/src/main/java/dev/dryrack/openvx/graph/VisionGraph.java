package dev.dryrack.openvx.graph;

import static java.util.Objects.requireNonNull;

import dev.dryrack.kind.Context;
import dev.dryrack.kind.InputFiles;
import dev.dryrack.openvx.image.Image;
import dev.dryrack.openvx.image.Planes;
import dev.dryrack.openvx.kernel.CustomPass;
import dev.dryrack.openvx.kernel.GraphData;
import dev.dryrack.openvx.kernel.GraphImage;
import dev.dryrack.openvx.kernel.GraphList;
import dev.dryrack.openvx.kernel.GraphValue;
import dev.dryrack.openvx.kernel.NodePass;
import dev.dryrack.openvx.kernel.Pyramid;
import dev.dryrack.openvx.kernel.Pyramids;
import dev.dryrack.schema.InvalidInputException;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** A verified graph, as the steps that its outputs need, in an order in which they can run. */
public final class VisionGraph {
    private static final int CHANNELS = 4;

    private final PipelineSpec spec;
    private final Map<String, GraphData> operands;
    private final Map<String, Integer> sources;
    private final Set<GraphData> outputs;
    private final Set<String> outputNames = new HashSet<>();
    private final List<String> warnings;
    private final List<NodePass> steps;
    /** For each image and each of its channels, the last step that reads it. */
    private final Map<String, int[]> lastReaders = new HashMap<>();
    /** What a custom node writes, and all that follows from that. */
    private final Set<String> unknown = new HashSet<>();

    /**
     * @param sources for each input and each level of one, its index in the spec
     * @param verified the steps of all nodes, each after those that it reads from
     */
    VisionGraph(
            PipelineSpec spec,
            Map<String, GraphData> operands,
            Map<String, Integer> sources,
            Set<GraphData> outputs,
            List<NodePass> verified,
            List<String> warnings) {
        this.spec = spec;
        this.operands = operands;
        this.sources = sources;
        this.outputs = outputs;
        this.warnings = List.copyOf(warnings);
        outputs.forEach(output -> outputNames.add(output.name()));
        steps = leadingTo(outputNames, verified);
        for (int i = 0; i < steps.size(); i++) {
            NodePass step = steps.get(i);
            for (GraphImage input : step.inputs()) {
                int[] last = lastReaders.computeIfAbsent(input.name(), name -> new int[] {-1, -1, -1, -1});
                for (int channel = 0; channel < CHANNELS; channel++) {
                    last[channel] = ((step.pass().reach().channels() >> channel) & 1) != 0 ? i : last[channel];
                }
            }
            if (step.pass() instanceof CustomPass
                    || (!unknown.isEmpty() && !Collections.disjoint(unknown, step.namesRead()))) {
                unknown.addAll(step.namesWritten());
            }
        }
    }

    /** @throws InvalidInputException with a pointer from the request's root */
    public static VisionGraph verify(PipelineSpec spec, InputFiles files) {
        return new GraphVerifier(spec, files).verify();
    }

    private static List<NodePass> leadingTo(Collection<String> names, List<NodePass> all) {
        Set<String> wanted = new HashSet<>(names);
        Deque<NodePass> needed = new ArrayDeque<>();
        for (int i = all.size() - 1; i >= 0; i--) {
            if (!Collections.disjoint(wanted, all.get(i).namesWritten())) {
                wanted.addAll(all.get(i).namesRead());
                needed.addFirst(all.get(i));
            }
        }
        return List.copyOf(needed);
    }

    public PipelineSpec spec() {
        return spec;
    }

    public List<NodePass> steps() {
        return steps;
    }

    /** The steps that lead to the outputs whose pixels are known. */
    public List<NodePass> computedSteps() {
        return unknown.isEmpty()
                ? steps
                : leadingTo(
                        outputNames.stream()
                                .filter(name -> !unknown.contains(name))
                                .toList(),
                        steps);
    }

    /** False for what depends on a custom node. */
    public boolean isKnown(GraphData operand) {
        return !unknown.contains(operand.name());
    }

    /** Images and lists, with each pyramid as its levels. */
    public List<GraphData> outputs() {
        return List.copyOf(outputs);
    }

    /** What was changed of the inputs. */
    public List<String> warnings() {
        return warnings;
    }

    /** The indices of the nodes on which no output depends. */
    public List<Integer> deadNodes() {
        BitSet dead = new BitSet();
        dead.set(0, spec.nodes().size());
        steps.forEach(step -> dead.clear(step.node()));
        return dead.stream().boxed().toList();
    }

    /** The names of the inputs on which no output depends. */
    public List<String> unreadInputs() {
        BitSet unread = new BitSet();
        unread.set(0, spec.inputs().size());
        steps.stream()
                .flatMap(step -> step.namesRead().stream())
                .map(sources::get)
                .filter(Objects::nonNull)
                .forEach(unread::clear);
        return unread.stream()
                .mapToObj(input -> spec.inputs().get(input).name())
                .toList();
    }

    /** Every image that has a name, those of dead nodes too. */
    public List<GraphImage> images() {
        return operands.values().stream()
                .filter(GraphImage.class::isInstance)
                .map(GraphImage.class::cast)
                .toList();
    }

    public Optional<GraphData> operand(String name) {
        return Optional.ofNullable(operands.get(name));
    }

    public boolean isInput(GraphData operand) {
        return sources.containsKey(operand.name());
    }

    public boolean isOutput(GraphData operand) {
        return outputNames.contains(operand.name());
    }

    /** The index of the last step that reads the image, or -1. */
    public int lastReader(GraphImage image) {
        int[] last = lastReaders.get(image.name());
        return last == null ? -1 : Math.max(Math.max(last[0], last[1]), Math.max(last[2], last[3]));
    }

    /** A bit for each channel of the image that is an output's, or that this step or a later one reads. */
    public int channelsNeededFrom(int step, GraphImage image) {
        int[] last = lastReaders.get(image.name());
        int channels = isOutput(image) ? Planes.ALL_CHANNELS : 0;
        for (int channel = 0; last != null && channel < CHANNELS; channel++) {
            channels |= last[channel] >= step ? 1 << channel : 0;
        }
        return channels;
    }

    /** Draws or decodes an input, or a level of one. */
    public Image load(GraphImage input, Context context) {
        int index = requireNonNull(sources.get(input.name()));
        GraphInput source = spec.inputs().get(index);
        List<GraphImage> levels =
                operands.get(source.name()) instanceof Pyramid pyramid ? pyramid.levels() : List.of(input);
        try {
            Image image = source.image(levels.get(0).type(), context);
            for (GraphImage level : levels.subList(1, levels.indexOf(input) + 1)) {
                image = Pyramids.nextLevel(image, level.type(), context::checkpoint);
            }
            return image;
        } catch (InvalidInputException e) {
            throw e.under("/spec/inputs/" + index);
        }
    }

    public GraphValue load(GraphList input) {
        return GraphValue.of(
                spec.inputs().get(requireNonNull(sources.get(input.name()))).points());
    }
}
