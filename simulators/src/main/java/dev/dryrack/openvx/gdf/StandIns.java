package dev.dryrack.openvx.gdf;

import dev.dryrack.openvx.image.ImageFormat;
import dev.dryrack.schema.Json;
import dev.dryrack.schema.Names;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** The inputs of a converted graph. The files and cameras that it reads are not at hand, so made-up data stands in. */
final class StandIns {
    private StandIns() {}

    /**
     * @param index its place among the inputs
     * @param frame an image or pyramid of the graph, over which keypoints are spread
     */
    static ObjectNode input(DataObject data, int index, @Nullable DataObject frame, Remarks remarks) {
        ObjectNode input = Json.object().put("name", data.name());
        String source = Names.quote(data.name())
                + (data.file() == null ? " has no source" : " would be read from " + Names.quote(data.file()));
        if (data.isKeypoints() && !data.isVirtual()) {
            remarks.warn(
                    data.line(),
                    source + ", so a grid of " + data.capacity() + " keypoints, its capacity, stands in for it");
            return input.put("gridPoints", data.capacity())
                    .put("width", frame == null ? 1 : frame.width())
                    .put("height", frame == null ? 1 : frame.height());
        }
        ImageFormat format = data.isVirtual()
                ? null
                : data.require("image", "uniform-image", "pyramid").format();
        if (format == null) {
            throw Remarks.fault(Names.quote(data.name()) + " is virtual, but no node writes it");
        }
        input.put("format", format.name()).put("width", data.width()).put("height", data.height());
        if (data.type().equals("uniform-image")) {
            return input.put("pattern", "uniform").set("value", uniformValue(data, format));
        }
        if (data.type().equals("pyramid")) {
            input.put("levels", data.whole(0)).put("scale", data.pyramidScale());
        }
        remarks.warn(data.line(), source + ", so the shapes pattern stands in for it");
        // Each channel takes a seed.
        return input.put("pattern", "shapes").put("seed", 4 * index + 1);
    }

    /** A list has a byte for each channel, and so does one number for a colour image, lowest byte first. */
    private static ArrayNode uniformValue(DataObject image, ImageFormat format) {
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
}
