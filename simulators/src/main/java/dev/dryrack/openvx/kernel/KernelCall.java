package dev.dryrack.openvx.kernel;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.dryrack.kind.InputFiles;
import dev.dryrack.openvx.image.Border;
import dev.dryrack.openvx.image.ImageFormat;
import dev.dryrack.openvx.image.ImageType;
import dev.dryrack.openvx.image.Rect;
import dev.dryrack.schema.Binder;
import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.schema.Names;
import dev.dryrack.schema.Violation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A node as its kernel sees it. The kernel checks the inputs and parameters, declares the outputs, and adds the passes
 * that make them. Errors have pointers relative to the node.
 */
public final class KernelCall {
    private final int index;
    private final GraphNode node;
    private final List<GraphData> operands;
    private final Border border;
    private final InputFiles files;
    private final List<NodePass> passes = new ArrayList<>();
    private final List<GraphData> outputs = new ArrayList<>();
    private boolean paramsRead;

    private KernelCall(int index, GraphNode node, List<GraphData> operands, Border border, InputFiles files) {
        this.index = index;
        this.node = node;
        this.operands = operands;
        this.border = border;
        this.files = files;
    }

    public record Lowered(List<NodePass> passes, List<GraphData> outputs) {}

    /**
     * Checks a node, and gives the passes that carry it out.
     *
     * @param operands what the node's inputs name
     * @throws InvalidInputException with a pointer relative to the node
     */
    public static Lowered lower(int index, GraphNode node, List<GraphData> operands, Border border, InputFiles files) {
        KernelCall call = new KernelCall(index, node, operands, border, files);
        Kernels.lowering(node.kernel()).accept(call);
        if (!call.paramsRead && !node.params().isEmpty()) {
            throw new InvalidInputException(
                    Violation.child(
                            "/params", node.params().propertyNames().iterator().next()),
                    node.kernel() + " has no parameters");
        }
        return new Lowered(call.passes, call.outputs);
    }

    Border border() {
        return border;
    }

    InputFiles files() {
        return files;
    }

    <P> P params(Class<P> type) {
        paramsRead = true;
        return Binder.read(type, node.params(), "/params");
    }

    /** The inputs, of which there must be from {@code least} to {@code most}. */
    List<GraphData> operands(int least, int most) {
        if (operands.size() < least || operands.size() > most) {
            throw new InvalidInputException(
                    "/inputs",
                    node.kernel() + " takes " + least + (most > least ? " to " + most : "")
                            + (most == 1 ? " input" : " inputs") + ", not " + operands.size());
        }
        return operands;
    }

    GraphImage image(int input, ImageFormat... formats) {
        if (!(operands.get(input) instanceof GraphImage image)) {
            throw isNot(
                    input,
                    operands.get(input) instanceof Pyramid pyramid
                            ? "an image, but a pyramid; its first level is "
                                    + Names.quote(pyramid.levels().get(0).name())
                            : "an image");
        }
        if (!List.of(formats).contains(image.type().format())) {
            throw mismatch(input, either(formats), image.type());
        }
        return image;
    }

    Pyramid pyramid(int input, ImageFormat format) {
        if (!(operands.get(input) instanceof Pyramid pyramid) || pyramid.first().format() != format) {
            throw isNot(input, "a pyramid of " + format);
        }
        return pyramid;
    }

    GraphList keypoints(int input) {
        if (!(operands.get(input) instanceof GraphList list) || list.kind() != GraphList.ListKind.KEYPOINTS) {
            throw isNot(input, "a list of keypoints");
        }
        return list;
    }

    GraphList tensor(int input, Integer... shape) {
        if (!(operands.get(input) instanceof GraphList list) || !list.equals(GraphList.tensor(list.name(), shape))) {
            throw isNot(input, "a tensor of the shape " + List.of(shape) + ", which these parameters need");
        }
        return list;
    }

    /** The inputs, which must be this many images, and each of one of these formats. */
    List<ImageType> inputs(int count, ImageFormat... formats) {
        operands(count, count);
        List<ImageType> types = new ArrayList<>(count);
        for (int i = 0; i < count; i++) {
            types.add(image(i, formats).type());
        }
        return types;
    }

    ImageType input(ImageFormat... formats) {
        return inputs(1, formats).get(0);
    }

    /** Two inputs of one size. */
    List<ImageType> pair(ImageFormat... formats) {
        List<ImageType> pair = inputs(2, formats);
        require(1, pair.get(0).as(pair.get(1).format()));
        return pair;
    }

    void require(int input, ImageType type) {
        ImageType found = image(input, ImageFormat.values()).type();
        if (!found.equals(type)) {
            throw mismatch(input, type.toString(), found);
        }
    }

    /** The {@code outputFormat} that was asked for, or else the first that is allowed. */
    ImageFormat output(@Nullable ImageFormat asked, ImageFormat... allowed) {
        if (asked != null && !List.of(allowed).contains(asked)) {
            throw new InvalidInputException(
                    "/params/outputFormat",
                    node.kernel() + " gives " + either(allowed) + " from these inputs, not " + asked);
        }
        return requireNonNullElse(asked, allowed[0]);
    }

    /** The names of the outputs, which must be this many. */
    List<String> names(int count) {
        if (node.outputs().size() != count) {
            throw new InvalidInputException(
                    "/outputs",
                    node.kernel() + " needs " + count + (count == 1 ? " name" : " names") + " here, not "
                            + node.outputs().size());
        }
        return node.outputs();
    }

    String name() {
        return names(1).get(0);
    }

    /** Declares the next output. */
    <T extends GraphData> T gives(T output) {
        outputs.add(output);
        return output;
    }

    /** Adds the passes of a kernel in which each reads all of the node's images, and the last writes its outputs. */
    void addAll(List<Pass> all) {
        List<GraphImage> images = operands.stream().map(GraphImage.class::cast).toList();
        List<NodePass.ListUse> tally = List.of();
        for (Pass pass : all) {
            if (pass instanceof ImageMapping mapping) {
                List<GraphImage> written = new ArrayList<>();
                for (String name : names(mapping.outputs().size())) {
                    written.add(gives(new GraphImage(name, mapping.outputs().get(written.size()))));
                }
                add(new NodePass(
                        index,
                        node.kernel(),
                        pass,
                        written.get(0).type().bounds(),
                        border,
                        mapping.readsImages() ? images : List.of(),
                        written,
                        tally,
                        List.of()));
            } else {
                GraphList result =
                        all.size() == 1 ? gives(GraphList.other(name())) : GraphList.other(node.kernel() + "#" + index);
                reduce((ImageReduction<?>) pass, result);
                tally = List.of(NodePass.ListUse.combined(result));
            }
        }
    }

    /** Adds a reduction of the first input. */
    void reduce(ImageReduction<?> reduction, GraphList result) {
        GraphImage image = (GraphImage) operands.get(0);
        sweep(reduction, image.type().bounds(), List.of(image), List.of(), List.of(NodePass.ListUse.combined(result)));
    }

    /** Adds a pass that writes no image. */
    void sweep(
            Pass pass, Rect domain, List<GraphImage> in, List<NodePass.ListUse> read, List<NodePass.ListUse> written) {
        add(new NodePass(index, node.kernel(), pass, domain, border, in, List.of(), read, written));
    }

    /** Adds a pass that writes one image, and repeats the edges of its inputs whatever the graph's border. */
    void map(
            List<GraphImage> in,
            GraphImage out,
            InputReach reach,
            double weight,
            PixelFunction body,
            NodePass.ListUse... read) {
        Pass pass = new ImageMapping(List.of(out.type()), true, reach, weight, body);
        add(new NodePass(
                index,
                node.kernel(),
                pass,
                out.type().bounds(),
                Border.REPLICATED,
                in,
                List.of(out),
                List.of(read),
                List.of()));
    }

    void add(NodePass pass) {
        passes.add(pass);
    }

    /** The node's place in the spec. */
    int index() {
        return index;
    }

    static void requireOneOf(String field, int value, Integer... allowed) {
        if (!List.of(allowed).contains(value)) {
            throw new InvalidInputException("/" + field, "expected one of " + List.of(allowed) + ", not " + value);
        }
    }

    static void requireOrdered(int lower, int upper) {
        if (lower > upper) {
            throw new InvalidInputException("/lower", "expected at most upper, which is " + upper);
        }
    }

    InvalidInputException isNot(int input, String expected) {
        return new InvalidInputException(
                "/inputs/" + input, Names.quote(operands.get(input).name()) + " is not " + expected);
    }

    private InvalidInputException mismatch(int input, String expected, ImageType found) {
        return new InvalidInputException(
                "/inputs/" + input, node.kernel() + " takes " + expected + " here, but this image is " + found);
    }

    private static String either(ImageFormat... formats) {
        return Arrays.stream(formats).map(ImageFormat::name).collect(joining(" or "));
    }
}
