package dev.dryrack.openvx.gdf;

import static dev.dryrack.openvx.image.ImageFormat.U8;
import static java.util.Objects.requireNonNullElse;

import dev.dryrack.kind.InputFiles;
import dev.dryrack.openvx.graph.PipelineSpec;
import dev.dryrack.openvx.graph.VisionGraph;
import dev.dryrack.openvx.image.ImageType;
import dev.dryrack.openvx.kernel.GraphData;
import dev.dryrack.openvx.kernel.GraphImage;
import dev.dryrack.schema.Binder;
import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.schema.Json;
import dev.dryrack.schema.Names;
import dev.dryrack.schema.Violation;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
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
        List<GdfNode> converted = convertNodes();
        if (converted.isEmpty()) {
            throw Remarks.fault("expected a runvx graph, but there is no node line");
        }
        for (GdfNode node : converted) {
            node.inputs().forEach(input -> read.add(input.owner()));
            node.outputs().stream().filter(Objects::nonNull).forEach(output -> writers.put(output, node.kernel()));
        }
        converted.forEach(node -> remarks.at(node.line(), () -> addNode(node)));
        addInputs();
        remarks.stopIfRefused();
        addOutputs();
        VisionGraph graph = verify();
        writers.forEach((data, kernel) -> {
            GraphData first = graph.operand(data.name()).orElseThrow().parts().get(0);
            if (first instanceof GraphImage image
                    && (data.isImage() || data.type().equals("pyramid"))) {
                remarks.at(data.line(), () -> compare(data, kernel, image.type()));
            }
        });
        remarks.stopIfRefused();
        return spec;
    }

    /** Vendors' nodes come second, since what they write is told from what the others do. */
    private List<GdfNode> convertNodes() {
        Map<Integer, GdfNode> byLine = new TreeMap<>();
        Set<DataObject> produced = new HashSet<>();
        for (GdfFile.NodeLine written : file.nodes().stream()
                .sorted(Comparator.comparing(node -> Signatures.isVendors(node.kernel())))
                .toList()) {
            remarks.at(written.line(), () -> {
                GdfNode node = Signatures.isVendors(written.kernel())
                        ? GdfNode.vendors(written, produced, remarks)
                        : GdfNode.standard(written, remarks);
                byLine.put(written.line(), node);
                node.outputs().stream().filter(Objects::nonNull).forEach(produced::add);
                written.attributes().stream()
                        .filter(attribute -> attribute.startsWith("BORDER"))
                        .forEach(attribute -> setBorder(written.line(), attribute));
            });
        }
        remarks.stopIfRefused();
        return List.copyOf(byLine.values());
    }

    /** A detector's capacity says how many keypoints its readers are timed for. */
    private void addNode(GdfNode node) {
        DataObject corners = node.kernel().endsWith("_corners") ? node.outputs().get(0) : null;
        if (corners != null && read.contains(corners) && corners.capacity() > 0) {
            node.params().put("capacity", corners.capacity());
        }
        nodes.add(node.toJson());
    }

    private void addInputs() {
        List<DataObject> unwritten =
                read.stream().filter(data -> !writers.containsKey(data)).toList();
        DataObject frame = unwritten.stream()
                .filter(data -> data.isImage() || data.type().equals("pyramid"))
                .min(Comparator.comparing(DataObject::isImage))
                .orElse(null);
        for (DataObject data : unwritten) {
            inputLines.add(data.line());
            remarks.at(data.line(), () -> inputs.add(StandIns.input(data, inputs.size(), frame, remarks)));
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
        boolean sized = (data.width() == 0 || data.width() == inferred.width())
                && (data.height() == 0 || data.height() == inferred.height());
        String difference = Names.quote(data.name()) + " is declared " + data.width() + "x" + data.height() + " "
                + data.formatCode() + ", but " + kernel + " gives " + inferred;
        if (!sized
                && (kernel.equals("halfscale_gaussian")
                        || kernel.equals("laplacian_pyramid"))) { // some implementations round half an odd side down
            remarks.warn(data.line(), difference);
        } else if (!sized || requireNonNullElse(data.format(), inferred.format()) != inferred.format()) {
            throw Remarks.fault(difference);
        }
    }
}
