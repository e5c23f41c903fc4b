package dev.dryrack.openvx.graph;

import static java.util.stream.Collectors.joining;

import dev.dryrack.kind.InputFiles;
import dev.dryrack.openvx.kernel.ImageMapping;
import dev.dryrack.openvx.kernel.Kernels;
import dev.dryrack.openvx.kernel.Pass;
import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.schema.Names;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Checks a graph, orders its nodes, and infers the format and size of each image on the way. */
final class GraphVerifier {
    private final PipelineSpec spec;
    private final Map<String, GraphImage> edges = new LinkedHashMap<>();
    private final Map<String, Integer> writers = new LinkedHashMap<>();
    private final List<NodePass> steps = new ArrayList<>();
    private final BitSet done = new BitSet();
    /** The nodes whose inputs are being followed, outermost first. */
    private final List<Integer> path = new ArrayList<>();

    GraphVerifier(PipelineSpec spec) {
        this.spec = spec;
    }

    VisionGraph verify(InputFiles files) {
        for (int i = 0; i < spec.inputs().size(); i++) {
            declare(i, spec.inputs().get(i), files);
        }
        for (int node = 0; node < spec.nodes().size(); node++) {
            claimOutputs(node);
        }
        for (int node = 0; node < spec.nodes().size(); node++) {
            visit(node);
        }
        for (int i = 0; i < spec.outputs().size(); i++) {
            String name = spec.outputs().get(i);
            if (!writers.containsKey(name)) {
                throw new InvalidInputException(
                        "/spec/outputs/" + i, "no node writes it: " + Names.unknown("output", name, writers.keySet()));
            }
            if (spec.outputs().indexOf(name) < i) {
                throw new InvalidInputException("/spec/outputs/" + i, Names.quote(name) + " is listed twice");
            }
        }
        return new VisionGraph(spec, edges, steps);
    }

    private void declare(int index, GraphInput input, InputFiles files) {
        try {
            if (edges.put(input.name(), new GraphImage(input.name(), input.type(files))) != null) {
                throw new InvalidInputException("/name", "two inputs are called " + Names.quote(input.name()));
            }
        } catch (InvalidInputException e) {
            throw e.under("/spec/inputs/" + index);
        }
    }

    private void claimOutputs(int node) {
        List<String> names = spec.nodes().get(node).outputs();
        for (int i = 0; i < names.size(); i++) {
            String name = names.get(i);
            Integer rival = writers.put(name, node);
            if (rival != null || edges.containsKey(name)) {
                throw new InvalidInputException(
                        pointer(node) + "/outputs/" + i,
                        Names.quote(name)
                                + (rival == null
                                        ? " is an input of the graph"
                                        : " is already written by " + describe(rival))
                                + "; an image has one writer");
            }
        }
    }

    private void visit(int node) {
        if (done.get(node)) {
            return;
        }
        path.add(node);
        List<GraphImage> inputs = new ArrayList<>();
        for (String name : spec.nodes().get(node).inputs()) {
            inputs.add(resolve(name, pointer(node) + "/inputs/" + inputs.size()));
        }
        path.remove(path.size() - 1);
        try {
            lower(node, List.copyOf(inputs));
        } catch (InvalidInputException e) {
            throw e.under(pointer(node));
        }
        done.set(node);
    }

    private GraphImage resolve(String name, String pointer) {
        Integer writer = writers.get(name);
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
        GraphImage edge = edges.get(name);
        if (edge == null) {
            throw new InvalidInputException(
                    pointer,
                    writer != null
                            ? Names.quote(name) + " is not an image"
                            : "it is no input, and no node writes it: " + Names.unknown("image", name, edges.keySet()));
        }
        return edge;
    }

    private void lower(int index, List<GraphImage> inputs) {
        GraphNode node = spec.nodes().get(index);
        List<Pass> passes =
                Kernels.passes(node.kernel(), inputs.stream().map(GraphImage::type).toList(), node.params(), spec.border());
        int count = passes.get(passes.size() - 1) instanceof ImageMapping last
                ? last.outputs().size()
                : 1;
        if (node.outputs().size() != count) {
            throw new InvalidInputException(
                    "/outputs",
                    node.kernel() + " needs " + count + (count == 1 ? " name" : " names") + " here, not "
                            + node.outputs().size());
        }
        for (Pass pass : passes) {
            if (pass instanceof ImageMapping mapping) {
                List<GraphImage> outputs = IntStream.range(0, count)
                        .mapToObj(i -> new GraphImage(
                                node.outputs().get(i), mapping.outputs().get(i)))
                        .toList();
                outputs.forEach(output -> edges.put(output.name(), output));
                steps.add(new NodePass(
                        index,
                        node.kernel(),
                        pass,
                        mapping.readsImages() ? inputs : List.of(),
                        outputs,
                        outputs.get(0).type().bounds()));
            } else {
                steps.add(new NodePass(
                        index,
                        node.kernel(),
                        pass,
                        inputs,
                        List.of(),
                        inputs.get(0).type().bounds()));
            }
        }
    }

    private String describe(int node) {
        return "node " + node + " (" + spec.nodes().get(node).kernel() + ")";
    }

    private static String pointer(int node) {
        return "/spec/nodes/" + node;
    }
}
