package dev.dryrack.openvx.gdf;

import static java.util.Objects.requireNonNullElse;

import dev.dryrack.openvx.image.ImageFormat;
import dev.dryrack.openvx.kernel.Keypoint;
import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.schema.Json;
import dev.dryrack.schema.Names;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** A data object, described as {@code TYPE:ARGUMENTS[:INIT,VALUES][:READ,FILE]}. It is checked when a node uses it. */
final class DataObject {
    private static final int MAX_DIGITS = 40;

    private final int line;
    private final String name;
    private final String description;
    private final String type;
    private final boolean virtual;
    private final List<String> arguments;
    private List<String> values = List.of();
    private String scale = "1";
    private @Nullable String file;
    /** The pyramid of which it is a level. */
    private @Nullable DataObject pyramid;

    DataObject(int line, String name, String description) {
        this.line = line;
        this.name = name;
        this.description = description;
        String[] parts = description.replaceAll("[\\s\"]", "").split(":", -1);
        String written = parts[0].toLowerCase(Locale.ROOT);
        virtual = written.contains("virtual");
        type = written.replaceAll("virtual-|-virtual", "").replace("image-uniform", "uniform-image");
        arguments = parts.length > 1 ? items(parts[1]) : List.of();
        for (int i = 2; i < parts.length; i++) {
            String[] option = parts[i].split(",", 2);
            String value = option.length > 1 ? option[1] : "";
            switch (option[0].toUpperCase(Locale.ROOT)) {
                case "INIT" -> initialise(value);
                case "SCALE" -> scale = value;
                case "READ" -> readFrom(value);
                case "CAMERA" -> readFrom("camera " + value);
                default -> {} // WRITE, VIEW, COMPARE and the like do not change the graph
            }
        }
    }

    /** Another of the same kind, as a delay holds. */
    DataObject like(int otherLine, String otherName) {
        return new DataObject(otherLine, otherName, description);
    }

    DataObject level(int level) {
        if (level < 0 || level >= whole(0)) {
            throw fault("has the levels 0 to " + (whole(0) - 1) + ", not " + level);
        }
        DataObject image = new DataObject(line, name + "." + level, "image:0,0," + argument(4));
        image.pyramid = this;
        return image;
    }

    /** What a node writes, or the graph takes in, for this to be read: a level's pyramid, or else itself. */
    DataObject owner() {
        return requireNonNullElse(pyramid, this);
    }

    boolean isImage() {
        return type.equals("image") || type.equals("uniform-image");
    }

    /** A pyramid's, as the spec has it. */
    String pyramidScale() {
        String written = argument(1).replaceFirst("^(VX_)?SCALE_PYRAMID_", "");
        if (written.equals("HALF") || written.equals("ORB")) {
            return written.toLowerCase(Locale.ROOT);
        }
        double factor = number(written).asDouble();
        if (factor != 0.5 && Math.abs(factor - Math.pow(2, -0.25)) > 0.001) {
            throw fault("has the scale " + factor + ", where Dryrack takes half or orb");
        }
        return factor == 0.5 ? "half" : "orb";
    }

    /** An image's, or that of a pyramid's first level. Zero leaves it open. */
    int width() {
        return whole(firstOfImage());
    }

    int height() {
        return whole(firstOfImage() + 1);
    }

    String formatCode() {
        return argument(firstOfImage() + 2);
    }

    /** A pyramid's arguments are an image's, after its levels and scale. */
    private int firstOfImage() {
        return type.equals("pyramid") ? 2 : 0;
    }

    boolean isKeypoints() {
        return type.equals("array") && argument(0).endsWith("KEYPOINT");
    }

    /** An array's, as far as a list can hold. Zero leaves it open. */
    int capacity() {
        return arguments.size() < 2 ? 0 : Math.min(Keypoint.MAX_LISTED, whole(1));
    }

    private static List<String> items(String text) {
        return Arrays.stream(text.split("[,;{}]"))
                .filter(item -> !item.isEmpty())
                .toList();
    }

    void initialise(String text) {
        List<String> items = items(text);
        if (items.size() == 2 && items.get(0).equalsIgnoreCase("scale")) {
            scale = items.get(1);
        } else if (type.equals("image") || (type.equals("lut") && items.size() == 1)) {
            readFrom(text);
        } else {
            values = items;
        }
    }

    void readFrom(String path) {
        file = path;
    }

    int line() {
        return line;
    }

    String name() {
        return name;
    }

    String type() {
        return type;
    }

    boolean isVirtual() {
        return virtual;
    }

    @Nullable
    String file() {
        return file;
    }

    DataObject require(String... types) {
        if (!List.of(types).contains(type)) {
            throw fault("is of the type " + Names.quote(type) + ", where Dryrack takes " + String.join(" or ", types));
        }
        return this;
    }

    DataObject requireImage() {
        return require("image", "uniform-image");
    }

    /** In capitals, since those that are not numbers are constants of OpenVX. */
    String argument(int index) {
        if (index >= arguments.size()) {
            throw fault("needs at least " + (index + 1) + " arguments after its type");
        }
        return arguments.get(index).toUpperCase(Locale.ROOT);
    }

    List<String> argumentsFrom(int index) {
        return arguments.subList(Math.min(index, arguments.size()), arguments.size());
    }

    /** What it was initialised with, which for a scalar may be its second argument. */
    List<String> values() {
        return values.isEmpty() && type.equals("scalar") ? argumentsFrom(1) : values;
    }

    JsonNode scale() {
        return number(scale);
    }

    /** Null for a virtual image whose format is left open. A one-bit image is taken as U8. */
    @Nullable
    ImageFormat format() {
        String code = formatCode();
        return switch (code) {
            case "VIRT" -> null;
            case "U008", "U001" -> ImageFormat.U8;
            case "S016" -> ImageFormat.S16;
            case "U032" -> ImageFormat.U32;
            case "RGB2" -> ImageFormat.RGB;
            case "RGBA" -> ImageFormat.RGBX;
            default ->
                Arrays.stream(ImageFormat.values())
                        .filter(format -> format.name().equals(code))
                        .findFirst()
                        .orElseThrow(() -> fault(
                                "has the format " + Names.quote(code) + ", which none of Dryrack's kernels takes"));
        };
    }

    int whole(int argument) {
        JsonNode number = number(argument(argument));
        if (!number.isInt()) {
            throw fault("has " + Names.quote(argument(argument)) + " where a whole number belongs");
        }
        return number.asInt();
    }

    /** As C writes one. */
    JsonNode number(String text) {
        if (text.matches("(?i)0x[0-9a-f]{1,15}")) {
            return Json.number(Long.decode(text));
        } else if (text.matches("[-+]?\\d{1,18}")) {
            return Json.number(Long.parseLong(text));
        } else if (text.length() <= MAX_DIGITS && text.matches("(?i)[-+]?(\\d+\\.?\\d*|\\.\\d+)(e[-+]?\\d{1,2})?f?")) {
            return Json.tree(Double.parseDouble(text));
        }
        throw fault("has " + Names.quote(text) + " where a number belongs");
    }

    InvalidInputException fault(String what) {
        return Remarks.fault(Names.quote(name) + " (line " + line + ") " + what);
    }
}
