package dev.dryrack.openvx.gdf;

import static dev.dryrack.openvx.image.Format.U8;
import static java.util.Objects.requireNonNullElse;

import dev.dryrack.kind.InputFiles;
import dev.dryrack.openvx.graph.PipelineSpec;
import dev.dryrack.openvx.graph.VisionGraph;
import dev.dryrack.openvx.image.Format;
import dev.dryrack.openvx.image.ImageType;
import dev.dryrack.openvx.kernel.GraphImage;
import dev.dryrack.schema.Binder;
import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.schema.Json;
import dev.dryrack.schema.Names;
import dev.dryrack.schema.Violation;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Builds the spec from a file's nodes, and verifies it so that any fault can be given its line. */
final class SpecWriter {
    private static final Pattern BORDER = Pattern.compile(
            "BORDER(?:_MODE)?:(?:VX_BORDER_(?:MODE_)?)?(?:(UNDEFINED)|(REPLICATE)|CONSTANT(?:,(\\d{1,3}))?)");
    private static final Pattern POINTER = Pattern.compile("/spec/(nodes|inputs)/(\\d+)(?:/params/(\\w+))?.*");

    private final GdfFile file;
    private final Remarks remarks;
    private final ObjectNode spec = Json.object();
    private final ArrayNode inputs = spec.putArray("inputs");
    private final ArrayNode nodes = spec.putArray("nodes");
    private final Set<DataObject> read = new LinkedHashSet<>();
    private final Map<DataObject, String> writers = new LinkedHashMap<>();
    private final List<Integer> inputLines = new ArrayList<>();

    SpecWriter(GdfFile file, Remarks remarks) {
        this.file = file;
        this.remarks = remarks;
    }

    ObjectNode write() {
        file.nodes().forEach(node -> remarks.at(node.line(), () -> addNode(node)));
        remarks.stopIfRefused();
        if (nodes.isEmpty()) {
            throw Remarks.fault("expected a runvx graph, but there is no node line");
        }
        read.stream()
                .filter(image -> !writers.containsKey(image))
                .forEach(image -> remarks.at(image.line(), () -> addInput(image)));
        remarks.stopIfRefused();
        addOutputs();
        VisionGraph graph = verify();
        writers.forEach((data, kernel) -> graph.operand(data.name()).filter(GraphImage.class::isInstance).ifPresent(image -> remarks.at(data.line(), () -> compare(data, kernel, ((GraphImage) image).type()))));
        remarks.stopIfRefused();
        return spec;
    }

    private void addNode(GdfFile.Node node) {
        String kernel = Signatures.kernel(node.kernel());
        List<String> signature = Signatures.arguments(kernel);
        if (node.arguments().size() > signature.size()) {
            throw Remarks.fault(kernel + " takes " + signature.size() + " arguments, not "
                    + node.arguments().size());
        }
        ObjectNode json = nodes.addObject().put("kernel", kernel);
        ArrayNode in = json.putArray("inputs");
        ArrayNode out = json.putArray("outputs");
        GdfParameters parameters = new GdfParameters(kernel, Json.object(), remarks);
        for (int i = 0; i < signature.size(); i++) {
            String[] role = (signature.get(i).replace("?", "") + ":").split(":", -1);
            DataObject data = i < node.arguments().size() ? node.arguments().get(i) : null;
            if (data == null && !signature.get(i).endsWith("?")) {
                throw Remarks.fault(
                        kernel + " needs argument " + (i + 1) + " (" + role[0] + ") of its " + signature.size());
            } else if (data == null) {
                if (role[0].equals("out")) {
                    out.add("unused-" + node.line() + "-" + i);
                }
            } else if (role[0].equals("in")) {
                read.add(image(data));
                in.add(data.name());
            } else if (role[0].equals("out")) {
                writers.put(image(data), kernel);
                out.add(data.name());
                describeOutput(data, role[1], parameters.params());
            } else {
                // A result has several objects in the file, and here takes the name of the first.
                if (role[0].equals("result") && out.isEmpty()) {
                    writers.put(data.require("scalar", "array", "distribution"), kernel);
                    out.add(data.name());
                }
                if (!role[1].isEmpty()) {
                    parameters.add(role[0], role[1], data);
                }
            }
        }
        if (!parameters.params().isEmpty()) {
            json.set("params", parameters.params());
        }
        node.attributes().stream()
                .filter(attribute -> attribute.startsWith("BORDER"))
                .forEach(attribute -> setBorder(node.line(), attribute));
    }

    private DataObject image(DataObject data) {
        if (data.requireImage().argument(2).equals("U001")) {
            remarks.warn(data.line(), Names.quote(data.name()) + " has one bit a pixel, and is taken as U8");
        }
        if (data.type().equals("image")
                && data.argumentsFrom(3).stream().anyMatch(option -> option.matches("(?i).*(RESTRICTED|BT601).*"))) {
            remarks.warn(data.line(), Names.quote(data.name()) + " is taken as BT.709 at full range");
        }
        return data;
    }

    private static void describeOutput(DataObject image, String what, ObjectNode params) {
        Format format = image.format();
        if (what.equals("format") && format != null) {
            params.put("outputFormat", format.name());
        } else if (what.equals("size") && image.whole(0) != 0) {
            params.put("outputWidth", image.whole(0)).put("outputHeight", image.whole(1));
        }
    }

    private void setBorder(int line, String attribute) {
        Matcher mode = BORDER.matcher(attribute);
        if (!mode.matches()) {
            throw Remarks.fault("expected attr:BORDER_MODE: and UNDEFINED, REPLICATE or CONSTANT,VALUE");
        }
        if (mode.group(1) != null) {
            return;
        }
        ObjectNode border = Json.object().put("mode", mode.group(2) != null ? "replicate" : "constant");
        if (mode.group(2) == null) {
            border.put("constantValue", U8.wrap(Integer.parseInt(requireNonNullElse(mode.group(3), "0"))));
        }
        if (spec.putIfAbsent("border", border) == null && file.nodes().size() > 1) {
            remarks.warn(line, "a graph has one border, so this one applies to every node");
        } else if (!spec.path("border").equals(border)) {
            remarks.warn(line, "a graph has one border, so this node takes the earlier one");
        }
    }

    private void addInput(DataObject image) {
        Format format = image.format();
        if (image.isVirtual() || format == null) {
            throw Remarks.fault(Names.quote(image.name()) + " is virtual, but no node writes it");
        }
        inputLines.add(image.line());
        ObjectNode input = inputs.addObject()
                .put("name", image.name())
                .put("format", format.name())
                .put("width", image.whole(0))
                .put("height", image.whole(1));
        if (image.type().equals("uniform-image")) {
            input.put("pattern", "uniform").set("value", uniformValue(image, format));
            return;
        }
        // Each channel takes a seed.
        input.put("pattern", "shapes").put("seed", 4 * inputs.size() - 3);
        remarks.warn(
                image.line(),
                Names.quote(image.name())
                        + (image.file() == null ? " has no source" : " would be read from " + Names.quote(image.file()))
                        + ", so the shapes pattern stands in for it");
    }

    /** A list has a byte for each channel, and so does one number for a colour image, lowest byte first. */
    private static ArrayNode uniformValue(DataObject image, Format format) {
        List<String> given = image.argumentsFrom(3);
        long first = image.number(image.argument(3)).asLong(0);
        ArrayNode value = Json.array();
        for (int channel = 0; channel < format.channels().size(); channel++) {
            long sample = given.size() == 1
                    ? first >> (8 * channel)
                    : image.number(image.argument(3 + channel)).asLong(0);
            value.add(image.argument(2).equals("U001") && sample != 0 ? 255 : format.wrap(sample));
        }
        return value;
    }

    /** Whatever is not virtual can be read after the graph has run, so it is an output. */
    private void addOutputs() {
        List<DataObject> outputs =
                writers.keySet().stream().filter(data -> !data.isVirtual()).toList();
        if (outputs.isEmpty() || outputs.size() > PipelineSpec.MAX_OUTPUTS) {
            remarks.warn(
                    file.nodes().get(0).line(),
                    "the graph has " + outputs.size()
                            + " results that are not virtual, so its outputs are those that no node reads");
            outputs = writers.keySet().stream()
                    .filter(data -> !read.contains(data))
                    .toList();
        }
        ArrayNode names = spec.putArray("outputs");
        outputs.forEach(data -> names.add(data.name()));
    }

    private VisionGraph verify() {
        try {
            return VisionGraph.verify(Binder.read(PipelineSpec.class, spec, "/spec"), InputFiles.NONE);
        } catch (InvalidInputException e) {
            for (Violation violation : e.violations()) {
                Matcher place = POINTER.matcher(violation.pointer());
                if (!place.matches()) {
                    remarks.refuse(file.nodes().get(0).line(), "the graph that starts here is refused at " + violation);
                    continue;
                }
                int index = Integer.parseInt(place.group(2));
                remarks.refuse(
                        place.group(1).equals("nodes") ? file.nodes().get(index).line() : inputLines.get(index),
                        (place.group(3) == null ? "" : place.group(3) + ": ") + violation.detail());
            }
            remarks.stopIfRefused();
            throw e;
        }
    }

    /** Holds what an image was declared as to what its kernel gives. Zero leaves a side open. */
    private void compare(DataObject data, String kernel, ImageType inferred) {
        boolean sized = (data.whole(0) == 0 || data.whole(0) == inferred.width())
                && (data.whole(1) == 0 || data.whole(1) == inferred.height());
        String difference = Names.quote(data.name()) + " is declared " + data.whole(0) + "x" + data.whole(1) + " "
                + data.argument(2) + ", but " + kernel + " gives " + inferred;
        if (!sized && kernel.equals("halfscale_gaussian")) { // some implementations round half an odd side down
            remarks.warn(data.line(), difference);
        } else if (!sized || requireNonNullElse(data.format(), inferred.format()) != inferred.format()) {
            throw Remarks.fault(difference);
        }
    }
}
