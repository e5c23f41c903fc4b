package dev.dryrack.openvx.gdf;

import dev.dryrack.schema.Json;
import dev.dryrack.schema.Names;
import java.util.List;
import java.util.Locale;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Turns a node's arguments that are not images into its {@code params}. */
record GdfParameters(String kernel, ObjectNode params, Remarks remarks) {
    private static final String ENUM_PREFIXES =
            "^(VX_)?(CONVERT_POLICY_|ROUND_POLICY_|INTERPOLATION_TYPE_|INTERPOLATION_|CHANNEL_|NORM_|NONLINEAR_FILTER_|THRESHOLD_TYPE_"
                    + "|TERM_CRITERIA_|CRITERIA_|COMPARE_)?";

    /** @param type as in {@link Signatures} */
    void add(String name, String type, DataObject data) {
        switch (type) {
            case "number" -> params.set(name, data.number(scalar(data)));
            case "boolean" -> params.put(name, isTrue(data));
            case "flag" -> {} // it says how to read other arguments
            case "remap" -> params.set("matrix", remap(data.require("remap")));
            case "struct" ->
                remarks.warn(
                        data.line(),
                        Names.quote(data.name()) + " is a C structure, so " + kernel + " takes its default parameters");
            case "hough" -> {
                params.put("threshold", 100).put("lineLength", 50).put("lineGap", 5);
                remarks.warn(
                        data.line(),
                        Names.quote(data.name()) + " is a C structure, so " + params + " stands in for it");
            }
            case "enum" -> params.put(name, constant(scalar(data)));
            case "threshold" -> params.put("type", addThreshold(data));
            case "hysteresis" -> {
                if (!addThreshold(data).equals("range")) {
                    throw data.fault("must be a RANGE threshold");
                }
            }
            case "lut" ->
                params.set(name, Json.array().addAll(numbers(data.require("lut"), 256, i -> i, "the identity")));
            case "convolution" -> {
                params.set(name, matrix(data.require("convolution"), data.whole(0), data.whole(1), false));
                params.set("scale", data.scale());
            }
            case "mask" -> params.set(name, matrix(data.require("matrix"), data.whole(1), data.whole(2), true));
            case "warp" -> params.set(name, warp(data.require("matrix"), kernel.equals("warp_affine") ? 2 : 3));
            case "distribution" ->
                params.put("numBins", data.require("distribution").whole(0))
                        .put("offset", data.whole(1))
                        .put("range", data.whole(2));
            default -> throw new IllegalArgumentException(type);
        }
    }

    boolean isTrue(DataObject data) {
        return !scalar(data).matches("(?i)0|(vx_)?false(_e)?");
    }

    /** runvx's named tables, as a matrix from output to input. Without one, the input is scaled to the output. */
    private JsonNode remap(DataObject data) {
        double right = data.whole(0) - 1.0;
        double bottom = data.whole(1) - 1.0;
        String name = data.values().isEmpty() ? "" : data.values().get(0).toLowerCase(Locale.ROOT);
        return Json.tree(
                switch (name) {
                    case "same" -> new double[][] {{1, 0, 0}, {0, 1, 0}};
                    case "hflip" -> new double[][] {{-1, 0, right}, {0, 1, 0}};
                    case "vflip" -> new double[][] {{1, 0, 0}, {0, -1, bottom}};
                    case "rotate-90" -> new double[][] {{0, -1, right}, {1, 0, 0}};
                    case "rotate-180" -> new double[][] {{-1, 0, right}, {0, -1, bottom}};
                    case "rotate-270" -> new double[][] {{0, 1, 0}, {-1, 0, bottom}};
                    default -> {
                        if (!name.equals("scale")) {
                            remarks.warn(
                                    data.line(),
                                    Names.quote(data.name())
                                            + " has no table here, so plain scaling stands in for it; give the node a lens or a file in place of its matrix");
                        }
                        double across = (right + 1) / Math.max(1, data.whole(2));
                        double down = (bottom + 1) / Math.max(1, data.whole(3));
                        yield new double[][] {{across, 0, (across - 1) / 2}, {0, down, (down - 1) / 2}};
                    }
                });
    }

    private static String constant(String written) {
        return written.toUpperCase(Locale.ROOT).replaceFirst(ENUM_PREFIXES, "").toLowerCase(Locale.ROOT);
    }

    private String scalar(DataObject data) {
        if (data.require("scalar").values().size() != 1) {
            throw data.fault("needs one value");
        }
        warnOfFile(data, "its initial value");
        return data.values().get(0);
    }

    private String addThreshold(DataObject data) {
        String type = constant(data.require("threshold").argument(0));
        List<String> names = type.equals("range") ? List.of("lower", "upper") : List.of("value");
        List<JsonNode> limits = numbers(data, names.size(), i -> 0, "0");
        for (int i = 0; i < names.size(); i++) {
            params.set(names.get(i), limits.get(i));
        }
        return type;
    }

    private ArrayNode matrix(DataObject data, int columns, int rows, boolean mask) {
        if (Math.min(columns, rows) < 1 || Math.max(columns, rows) > 9) {
            throw data.fault("may have 1 to 9 rows and columns");
        }
        int count = columns * rows;
        List<JsonNode> numbers = mask
                ? numbers(data, count, i -> 255, "a full mask")
                : numbers(data, count, i -> i == count / 2 ? 1 : 0, "the identity");
        ArrayNode matrix = Json.array();
        IntStream.range(0, rows)
                .forEach(row -> matrix.addArray().addAll(numbers.subList(row * columns, (row + 1) * columns)));
        return matrix;
    }

    /** The file has it transposed. */
    private ArrayNode warp(DataObject data, int rows) {
        List<JsonNode> numbers = numbers(data, 3 * rows, i -> i % rows == i / rows ? 1 : 0, "the identity");
        ArrayNode matrix = Json.array();
        IntStream.range(0, rows)
                .forEach(row -> matrix.addArray()
                        .add(numbers.get(row))
                        .add(numbers.get(rows + row))
                        .add(numbers.get(2 * rows + row)));
        return matrix;
    }

    private List<JsonNode> numbers(DataObject data, int count, IntUnaryOperator standIn, String standInWords) {
        if (data.values().isEmpty()) {
            remarks.warn(
                    data.line(),
                    Names.quote(data.name())
                            + (data.file() == null ? " has no initial value" : " would be read from a file") + ", so "
                            + standInWords + " stands in for it");
            return IntStream.range(0, count)
                    .mapToObj(i -> Json.number(standIn.applyAsInt(i)))
                    .toList();
        }
        if (data.values().size() != count) {
            throw data.fault(
                    "needs " + count + " initial values, not " + data.values().size());
        }
        warnOfFile(data, "its initial values");
        return data.values().stream().map(data::number).toList();
    }

    private void warnOfFile(DataObject data, String kept) {
        if (data.file() != null) {
            remarks.warn(data.line(), Names.quote(data.name()) + " would be read from a file, but keeps " + kept);
        }
    }
}
