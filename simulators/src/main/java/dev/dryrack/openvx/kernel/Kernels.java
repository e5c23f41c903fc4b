package dev.dryrack.openvx.kernel;

import static dev.dryrack.openvx.image.ImageFormat.S16;
import static dev.dryrack.openvx.image.ImageFormat.U8;
import static java.util.Objects.requireNonNull;

import dev.dryrack.openvx.image.ImageFormat;
import dev.dryrack.schema.Json;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import tools.jackson.databind.JsonNode;

/** The kernels that exist, by their OpenVX names. */
public final class Kernels implements Supplier<List<String>> {
    /** A node of the user's own. */
    public static final String CUSTOM = "custom";

    /** @param hostNanos roughly what the worker needs to compute a pixel of weight 1. It bears only on limits of work. */
    private record VisionKernel(double hostNanos, Consumer<KernelCall> lowering) {}

    private static final Map<String, VisionKernel> BY_NAME = new TreeMap<>(Map.ofEntries(
            simple("absdiff", 0.5, PixelArithmetic::absdiff),
            simple("add", 0.5, call -> PixelArithmetic.sum(call, 1)),
            simple("subtract", 0.5, call -> PixelArithmetic.sum(call, -1)),
            simple("multiply", 3, PixelArithmetic::multiply),
            simple("and", 0.3, PixelArithmetic::and),
            simple("or", 0.3, PixelArithmetic::or),
            simple("xor", 0.3, PixelArithmetic::xor),
            simple("min", 0.3, PixelArithmetic::min),
            simple("max", 0.3, PixelArithmetic::max),
            simple("weighted_average", 2, PixelArithmetic::weightedAverage),
            simple("magnitude", 1, PixelArithmetic::magnitude),
            simple("phase", 40, PixelArithmetic::phase),
            simple("not", 0.3, Lookups::not),
            simple("threshold", 0.3, Lookups::threshold),
            simple("table_lookup", 0.5, Lookups::tableLookup),
            simple("convertdepth", 0.3, Lookups::convertDepth),
            composite("copy", 0.5, Copies::lower),
            simple("color_convert", 15, Colours::convert),
            simple("channel_extract", 1, Colours::extract),
            simple("channel_combine", 3, Colours::combine),
            simple("box_3x3", 0.5, LinearFilters::box),
            simple("gaussian_3x3", 0.5, LinearFilters::gaussian),
            simple("sobel_3x3", 1, LinearFilters::sobel),
            simple("custom_convolution", 2, LinearFilters::convolution),
            simple("median_3x3", 2, RankFilters::median),
            simple("erode_3x3", 0.5, RankFilters::erode),
            simple("dilate_3x3", 0.5, RankFilters::dilate),
            simple("non_linear_filter", 50, RankFilters::nonLinear),
            simple("bilateral_filter", 20, BilateralFilter::passes),
            simple("non_max_suppression", 8, NonMaxSuppression::passes),
            simple("lbp", 6, BinaryPatterns::passes),
            simple("match_template", 0.3, TemplateMatch::passes),
            simple("scale_image", 8, ImageScaling::scale),
            simple("halfscale_gaussian", 4, ImageScaling::halfscale),
            composite("gaussian_pyramid", 8, Pyramids::gaussian),
            composite("laplacian_pyramid", 8, Pyramids::laplacian),
            composite("laplacian_reconstruct", 5, Pyramids::reconstruct),
            simple("warp_affine", 12, call -> Warp.passes(call, 2)),
            simple("warp_perspective", 12, call -> Warp.passes(call, 3)),
            composite("remap", 20, Remap::lower),
            simple("histogram", 1, GreyLevels::histogram),
            simple("equalize_histogram", 2, GreyLevels::equalize),
            simple("mean_stddev", 1, GreyLevels::meanStddev),
            simple("minmaxloc", 2, Extrema::passes),
            simple("integral_image", 3, Integral::passes),
            simple("canny_edge_detector", 15, Canny::passes),
            composite("harris_corners", 30, Harris::lower),
            composite("fast_corners", 30, Fast::lower),
            composite("optical_flow_pyr_lk", 3, OpticalFlow::lower),
            simple("hough_lines_p", 40, HoughLines::passes),
            composite("hog_cells", 40, OrientedGradients::cells),
            composite("hog_features", 5, OrientedGradients::features),
            composite("custom", 0, CustomPass::lower)));

    public static List<String> names() {
        return List.copyOf(BY_NAME.keySet());
    }

    /** Those whose cost is a machine's to give. */
    public static List<String> builtIn() {
        return names().stream().filter(name -> !name.equals(CUSTOM)).toList();
    }

    public static double hostNanos(String kernel) {
        return requireNonNull(BY_NAME.get(kernel)).hostNanos();
    }

    /** The format in which a picture suits an input of a node, unless any will do. */
    public static Optional<ImageFormat> formatForPicture(GraphNode node, int input) {
        JsonNode params = node.params();
        return switch (node.kernel()) {
            case "copy" -> Optional.empty();
            case CUSTOM ->
                Arrays.stream(ImageFormat.values())
                        .filter(format -> format.name()
                                .equalsIgnoreCase(
                                        Json.plain(params.path("inputFormats").path(input))))
                        .findFirst();
            case "color_convert" ->
                Optional.of(
                        Json.plain(params.path("outputFormat")).equalsIgnoreCase("RGB")
                                ? ImageFormat.RGBX
                                : ImageFormat.RGB);
            case "channel_extract" ->
                Optional.of(
                        switch (Json.plain(params.path("channel")).toLowerCase(Locale.ROOT)) {
                            case "y", "u", "v" -> ImageFormat.NV12;
                            case "a", "3" -> ImageFormat.RGBX;
                            default -> ImageFormat.RGB;
                        });
            case "magnitude", "phase" -> Optional.of(S16);
            default -> Optional.of(U8);
        };
    }

    static Consumer<KernelCall> lowering(String kernel) {
        return requireNonNull(BY_NAME.get(kernel)).lowering();
    }

    @Override
    public List<String> get() {
        return names();
    }

    /** A kernel that reads only images, and need not name what its passes read and write. */
    private static Map.Entry<String, VisionKernel> simple(
            String name, double hostNanos, Function<KernelCall, List<Pass>> passes) {
        return composite(name, hostNanos, call -> call.addAll(passes.apply(call)));
    }

    private static Map.Entry<String, VisionKernel> composite(
            String name, double hostNanos, Consumer<KernelCall> lowering) {
        return Map.entry(name, new VisionKernel(hostNanos, lowering));
    }
}
