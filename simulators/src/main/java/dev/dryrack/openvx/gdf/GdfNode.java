package dev.dryrack.openvx.gdf;

import static dev.dryrack.openvx.image.ImageFormat.U8;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.dryrack.openvx.image.ImageFormat;
import dev.dryrack.openvx.kernel.Kernels;
import dev.dryrack.schema.Json;
import dev.dryrack.schema.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * A node of the file as the spec has it.
 *
 * @param outputs null for one that the file leaves out
 */
record GdfNode(
        int line, String kernel, List<DataObject> inputs, List<@Nullable DataObject> outputs, ObjectNode params) {
    private GdfNode(int line, String kernel) {
        this(line, kernel, new ArrayList<>(), new ArrayList<>(), Json.object());
    }

    /** One of Khronos's, by its {@linkplain Signatures signature}. */
    static GdfNode standard(GdfFile.NodeLine written, Remarks remarks) {
        String kernel = Signatures.kernel(written.kernel());
        List<String> signature = Signatures.arguments(kernel);
        List<@Nullable DataObject> arguments = written.arguments();
        if (arguments.size() > signature.size()) {
            throw Remarks.fault(kernel + " takes " + signature.size() + " arguments, not " + arguments.size());
        }
        GdfNode node = new GdfNode(written.line(), kernel);
        GdfParameters parameters = new GdfParameters(kernel, node.params, remarks);
        DataObject estimates = null;
        for (int i = 0; i < signature.size(); i++) {
            String[] parts = (signature.get(i).replace("?", "") + ":").split(":", -1);
            String role = parts[0];
            String type = parts[1];
            DataObject data = i < arguments.size() ? arguments.get(i) : null;
            if (data == null && !signature.get(i).endsWith("?")) {
                throw Remarks.fault(
                        kernel + " needs argument " + (i + 1) + " (" + role + ") of its " + signature.size());
            } else if (data == null) {
                if (role.equals("out")) {
                    node.outputs.add(null);
                }
                continue;
            }
            switch (role) {
                case "in" -> node.inputs.add(operand(data, type, remarks));
                case "out" -> node.addOutput(operand(data, type, remarks), type);
                case "estimates" -> estimates = operand(data, type, remarks);
                case "useEstimates" -> {
                    if (estimates != null && parameters.isTrue(data)) {
                        node.inputs.add(estimates);
                    }
                }
                default -> {
                    // A result has several objects in the file, and here takes the name of the first.
                    if (role.equals("result") && node.outputs.isEmpty()) {
                        node.outputs.add(data.require("scalar", "array", "distribution"));
                    }
                    if (!type.isEmpty()) {
                        parameters.add(role, type, data);
                    }
                }
            }
        }
        return node;
    }

    /**
     * A vendor's, as a custom node. The file does not say which arguments it writes. They are taken to be the images and
     * keypoints that have no other source, and are virtual or come last.
     *
     * @param produced what other nodes are known to write
     */
    static GdfNode vendors(GdfFile.NodeLine written, Set<DataObject> produced, Remarks remarks) {
        GdfNode node = new GdfNode(written.line(), Kernels.CUSTOM);
        List<DataObject> data = written.arguments().stream()
                .filter(Objects::nonNull)
                .filter(each ->
                        each.isImage() || each.isKeypoints() || each.type().equals("pyramid"))
                .toList();
        ArrayNode formats =
                node.params.put("name", written.kernel()).put("halo", 0).putArray("outputFormats");
        DataObject keypoints = null;
        for (int i = 0; i < data.size(); i++) {
            DataObject each = data.get(i);
            boolean writable = each.type().equals("image") || (each.isKeypoints() && keypoints == null);
            boolean sourceless = !produced.contains(each.owner())
                    && each.file() == null
                    && each.owner().equals(each);
            if (i == 0 || !writable || !sourceless || !(each.isVirtual() || i == data.size() - 1)) {
                node.inputs.add(each);
            } else if (each.isKeypoints()) {
                keypoints = each;
            } else {
                node.addOutput(each, "size");
                formats.add(requireNonNullElse(each.format(), U8).name());
            }
        }
        if (keypoints != null) {
            node.outputs.add(keypoints);
            node.params.put("capacity", Math.max(1, keypoints.capacity()));
        }
        if (node.outputs.isEmpty()) {
            throw Remarks.fault(
                    Names.quote(written.kernel())
                            + " is a vendor's kernel, which becomes a custom node only if it reads an image and writes images or keypoints");
        }
        remarks.warn(
                written.line(),
                Names.quote(written.kernel())
                        + " is a vendor's kernel, so it becomes a custom node that computes no pixels. Its cost must be given: set cyclesPerPixel and halo in its params. It is taken to write "
                        + node.outputs.stream()
                                .filter(Objects::nonNull)
                                .map(DataObject::name)
                                .collect(joining(", ")));
        return node;
    }

    private static DataObject operand(DataObject data, String type, Remarks remarks) {
        switch (type) {
            case "any" -> data.require("image", "uniform-image", "pyramid", "array");
            case "pyramid", "levels" -> data.require("pyramid");
            case "array", "tensor" -> data.require(type);
            default -> data.requireImage();
        }
        if (data.isImage() && data.formatCode().equals("U001")) {
            remarks.warn(data.line(), Names.quote(data.name()) + " has one bit a pixel, and is taken as U8");
        }
        if (data.type().equals("image")
                && data.argumentsFrom(3).stream().anyMatch(option -> option.matches("(?i).*(RESTRICTED|BT601).*"))) {
            remarks.warn(data.line(), Names.quote(data.name()) + " is taken as BT.709 at full range");
        }
        return data;
    }

    /** @param told what the kernel must be told of it */
    private void addOutput(DataObject data, String told) {
        outputs.add(data);
        ImageFormat format = data.isImage() ? data.format() : null;
        if (told.equals("format") && format != null) {
            params.put("outputFormat", format.name());
        } else if (told.equals("size") && data.width() != 0) {
            params.put("outputWidth", data.width()).put("outputHeight", data.height());
        } else if (told.equals("pyramid")) {
            params.put("levels", data.whole(0)).put("scale", data.pyramidScale());
        } else if (told.equals("levels")) {
            params.put("levels", data.whole(0));
        }
    }

    ObjectNode toJson() {
        ObjectNode json = Json.object().put("kernel", kernel);
        ArrayNode in = json.putArray("inputs");
        inputs.forEach(input -> in.add(input.name()));
        ArrayNode out = json.putArray("outputs");
        outputs.forEach(output ->
                out.add(output == null ? "unused-" + line + "-" + (inputs.size() + out.size()) : output.name()));
        return params.isEmpty() ? json : json.set("params", params);
    }
}
