package dev.dryrack.openvx.graph;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.dryrack.kind.InputFiles;
import dev.dryrack.openvx.image.ImageFormat;
import dev.dryrack.openvx.kernel.GraphData;
import dev.dryrack.openvx.kernel.GraphNode;
import dev.dryrack.openvx.kernel.KernelCall;
import dev.dryrack.openvx.kernel.Kernels;
import dev.dryrack.openvx.kernel.NodePass;
import dev.dryrack.openvx.kernel.Pyramid;
import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.schema.Names;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Checks a graph, orders its nodes, and infers the format and size of each image on the way. */
final class GraphVerifier {
    /** A pyramid has a pass or two for each level, so the count of nodes does not bound them. */
    private static final int MAX_PASSES = 2048;

    private static final int MAX_REPORTED = 256;

    private final PipelineSpec spec;
    private final InputFiles files;
    private final Map<String, GraphData> operands = new LinkedHashMap<>();
    private final Map<String, Integer> writers = new LinkedHashMap<>();
    private final Map<String, Integer> sources = new HashMap<>();
    private final List<NodePass> steps = new ArrayList<>();
    private final List<String> warnings = new ArrayList<>();
    private final BitSet done = new BitSet();
    /** The nodes whose inputs are being followed, outermost first. */
    private final List<Integer> path = new ArrayList<>();

    GraphVerifier(PipelineSpec spec, InputFiles files) {
        this.spec = spec;
        this.files = files;
    }

    VisionGraph verify() {
        for (int i = 0; i < spec.inputs().size(); i++) {
            declare(i, spec.inputs().get(i));
        }
        for (int node = 0; node < spec.nodes().size(); node++) {
            claimOutputs(node);
        }
        for (int node = 0; node < spec.nodes().size(); node++) {
            visit(node);
        }
        return new VisionGraph(spec, operands, sources, outputs(), steps, warnings);
    }

    private void declare(int index, GraphInput input) {
        try {
            GraphData operand = input.declare(files, found -> formatForPicture(input.name(), found), warnings::add);
            for (GraphData named : withLevels(operand)) {
                if (operands.put(named.name(), named) != null) {
                    throw new InvalidInputException("/name", "two inputs are called " + Names.quote(named.name()));
                }
                sources.put(named.name(), index);
            }
        } catch (InvalidInputException e) {
            throw e.under("/spec/inputs/" + index);
        }
    }

    /** What the first node that cares takes. */
    private ImageFormat formatForPicture(String name, ImageFormat found) {
        for (GraphNode node : spec.nodes()) {
            if (node.inputs().contains(name)) {
                Optional<ImageFormat> needed =
                        Kernels.formatForPicture(node, node.inputs().indexOf(name));
                if (needed.isPresent()) {
                    return needed.get();
                }
            }
        }
        return found;
    }

    private static List<GraphData> withLevels(GraphData operand) {
        return operand instanceof Pyramid
                ? Stream.concat(Stream.of(operand), operand.parts().stream()).toList()
                : List.of(operand);
    }

    private void claimOutputs(int node) {
        List<String> names = spec.nodes().get(node).outputs();
        for (int i = 0; i < names.size(); i++) {
            claim(names.get(i), node, pointer(node) + "/outputs/" + i);
        }
    }

    private void claim(String name, int node, String pointer) {
        Integer rival = writers.put(name, node);
        if (rival != null || sources.containsKey(name)) {
            throw new InvalidInputException(
                    pointer,
                    Names.quote(name)
                            + (rival == null
                                    ? " is an input of the graph"
                                    : " is already written by " + describe(rival))
                            + "; an image has one writer");
        }
    }

    private void visit(int node) {
        if (done.get(node)) {
            return;
        }
        path.add(node);
        List<GraphData> inputs = new ArrayList<>();
        for (String name : spec.nodes().get(node).inputs()) {
            inputs.add(resolve(name, pointer(node) + "/inputs/" + inputs.size()));
        }
        path.remove(path.size() - 1);
        try {
            lower(node, inputs);
        } catch (InvalidInputException e) {
            throw e.under(pointer(node));
        }
        done.set(node);
    }

    private GraphData resolve(String name, String pointer) {
        GraphData known = operands.get(name);
        if (known != null) {
            return known;
        }
        // A level is known only once its pyramid's node has been visited.
        String pyramid = name.substring(0, Math.max(0, name.lastIndexOf('.')));
        Integer writer = writers.get(writers.containsKey(name) ? name : pyramid);
        if (writer != null && path.contains(writer)) {
            throw new InvalidInputException(
                    pointer,
                    Names.quote(name) + " closes a cycle through "
                            + path.subList(path.indexOf(writer), path.size()).stream()
                                    .limit(10)
                                    .map(this::describe)
                                    .collect(joining(", ")));
        }
        if (writer != null) {
            visit(writer);
        }
        GraphData operand = operands.get(name);
        if (operand == null) {
            throw new InvalidInputException(
                    pointer,
                    operands.get(pyramid) instanceof Pyramid found
                            ? Names.quote(pyramid) + " has the levels 0 to "
                                    + (found.levels().size() - 1) + ", so there is no " + Names.quote(name)
                            : "it is no input, and no node writes it: "
                                    + Names.unknown("image", name, operands.keySet()));
        }
        return operand;
    }

    private void lower(int node, List<GraphData> inputs) {
        KernelCall.Lowered lowered = KernelCall.lower(node, spec.nodes().get(node), inputs, spec.border(), files);
        steps.addAll(lowered.passes());
        if (steps.size() > MAX_PASSES) {
            throw new InvalidInputException(
                    "",
                    "a graph may have " + MAX_PASSES
                            + " passes, of which each level of a pyramid is one; this node takes it past that");
        }
        for (int i = 0; i < lowered.outputs().size(); i++) {
            GraphData output = lowered.outputs().get(i);
            for (GraphData named : withLevels(output)) {
                if (!named.name().equals(output.name())) {
                    claim(named.name(), node, "/outputs/" + i);
                }
                operands.put(named.name(), named);
            }
        }
    }

    /** A pyramid is reported as its levels. */
    private Set<GraphData> outputs() {
        Set<GraphData> outputs = new LinkedHashSet<>();
        for (int i = 0; i < spec.outputs().size(); i++) {
            String name = spec.outputs().get(i);
            if (!writers.containsKey(name)) {
                throw new InvalidInputException(
                        "/spec/outputs/" + i, "no node writes it: " + Names.unknown("output", name, writers.keySet()));
            }
            if (spec.outputs().indexOf(name) < i) {
                throw new InvalidInputException("/spec/outputs/" + i, Names.quote(name) + " is listed twice");
            }
            outputs.addAll(requireNonNull(operands.get(name)).parts());
        }
        if (outputs.size() > MAX_REPORTED) {
            throw new InvalidInputException(
                    "/spec/outputs",
                    "with the pyramids' levels these are " + outputs.size() + ", and there may be " + MAX_REPORTED);
        }
        return outputs;
    }

    private String describe(int node) {
        return "node " + node + " (" + spec.nodes().get(node).kernel() + ")";
    }

    private static String pointer(int node) {
        return "/spec/nodes/" + node;
    }
}
