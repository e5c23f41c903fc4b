package dev.dryrack.openvx.graph;

import static java.util.Objects.requireNonNull;

import dev.dryrack.kind.InputFiles;
import dev.dryrack.openvx.image.Image;
import dev.dryrack.schema.InvalidInputException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A verified graph, as the steps that its outputs need, in an order in which they can run. */
public final class VisionGraph {
    private final PipelineSpec spec;
    private final Map<String, GraphImage> edges;
    private final List<NodePass> steps = new ArrayList<>();
    private final List<Integer> deadNodes = new ArrayList<>();
    private final Map<String, Integer> lastReaders = new HashMap<>();
    private final Map<String, Integer> inputIndices = new HashMap<>();

    /** @param verified the steps of all nodes, each after those that it reads from */
    VisionGraph(PipelineSpec spec, Map<String, GraphImage> edges, List<NodePass> verified) {
        this.spec = spec;
        this.edges = edges;
        Set<String> wanted = new HashSet<>(spec.outputs());
        for (int i = verified.size() - 1; i >= 0; i--) {
            NodePass step = verified.get(i);
            GraphNode node = spec.nodes().get(step.node());
            if (node.outputs().stream().anyMatch(wanted::contains)) {
                wanted.addAll(node.inputs());
                steps.add(step);
            } else if (!step.awaitsReduction()) {
                deadNodes.add(step.node());
            }
        }
        Collections.reverse(steps);
        Collections.sort(deadNodes);
        for (int i = 0; i < steps.size(); i++) {
            for (GraphImage input : steps.get(i).inputs()) {
                lastReaders.put(input.name(), i);
            }
        }
        for (GraphInput input : spec.inputs()) {
            inputIndices.put(input.name(), inputIndices.size());
        }
    }

    /** @throws InvalidInputException with a pointer from the request's root */
    public static VisionGraph verify(PipelineSpec spec, InputFiles files) {
        return new GraphVerifier(spec).verify(files);
    }

    public PipelineSpec spec() {
        return spec;
    }

    public List<NodePass> steps() {
        return Collections.unmodifiableList(steps);
    }

    /** The indices of the nodes on which no output depends. */
    public List<Integer> deadNodes() {
        return Collections.unmodifiableList(deadNodes);
    }

    /** Every image, those of dead nodes too. */
    public List<GraphImage> images() {
        return List.copyOf(edges.values());
    }

    public Optional<GraphImage> image(String name) {
        return Optional.ofNullable(edges.get(name));
    }

    public boolean isInput(GraphImage image) {
        return inputIndices.containsKey(image.name());
    }

    public boolean isOutput(GraphImage image) {
        return spec.outputs().contains(image.name());
    }

    /** The index of the last step that reads the image, or -1. */
    public int lastReader(GraphImage image) {
        return lastReaders.getOrDefault(image.name(), -1);
    }

    /** Draws or decodes an input. */
    public Image load(GraphImage input, InputFiles files) {
        int index = requireNonNull(inputIndices.get(input.name()));
        try {
            return spec.inputs().get(index).image(input.type(), files);
        } catch (InvalidInputException e) {
            throw e.under("/spec/inputs/" + index);
        }
    }
}
