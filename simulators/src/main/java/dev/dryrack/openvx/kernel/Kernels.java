package dev.dryrack.openvx.kernel;

import static java.util.Objects.requireNonNull;

import dev.dryrack.openvx.image.Border;
import dev.dryrack.openvx.image.ImageType;
import dev.dryrack.schema.InvalidInputException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;
import tools.jackson.databind.node.ObjectNode;

/** The kernels that exist, by their OpenVX names. */
public final class Kernels implements Supplier<List<String>> {
    private static final Map<String, Function<KernelCall, List<Pass>>> BY_NAME = new TreeMap<>(Map.ofEntries(
            kernel("absdiff", Arithmetic::absdiff),
            kernel("add", call -> Arithmetic.sum(call, 1)),
            kernel("subtract", call -> Arithmetic.sum(call, -1)),
            kernel("multiply", Arithmetic::multiply),
            kernel("and", call -> Arithmetic.bitwise(call, (a, b) -> a & b)),
            kernel("or", call -> Arithmetic.bitwise(call, (a, b) -> a | b)),
            kernel("xor", call -> Arithmetic.bitwise(call, (a, b) -> a ^ b)),
            kernel("weighted_average", Arithmetic::weightedAverage),
            kernel("magnitude", Arithmetic::magnitude),
            kernel("phase", Arithmetic::phase),
            kernel("not", Lookups::not),
            kernel("threshold", Lookups::threshold),
            kernel("table_lookup", Lookups::tableLookup),
            kernel("convertdepth", Lookups::convertDepth),
            kernel("color_convert", Colours::convert),
            kernel("channel_extract", Colours::extract),
            kernel("channel_combine", Colours::combine),
            kernel("box_3x3", LinearFilters::box),
            kernel("gaussian_3x3", LinearFilters::gaussian),
            kernel("sobel_3x3", LinearFilters::sobel),
            kernel("custom_convolution", LinearFilters::convolution),
            kernel("median_3x3", RankFilters::median),
            kernel("erode_3x3", RankFilters::erode),
            kernel("dilate_3x3", RankFilters::dilate),
            kernel("non_linear_filter", RankFilters::nonLinear),
            kernel("scale_image", ImageScaling::scale),
            kernel("halfscale_gaussian", ImageScaling::halfscale),
            kernel("warp_affine", call -> Warp.passes(call, 2)),
            kernel("warp_perspective", call -> Warp.passes(call, 3)),
            kernel("histogram", GreyLevels::histogram),
            kernel("equalize_histogram", GreyLevels::equalize),
            kernel("mean_stddev", GreyLevels::meanStddev),
            kernel("minmaxloc", Extrema::passes),
            kernel("integral_image", Integral::passes),
            kernel("canny_edge_detector", Canny::passes),
            kernel("harris_corners", Harris::passes),
            kernel("fast_corners", Fast::passes)));

    public static List<String> names() {
        return List.copyOf(BY_NAME.keySet());
    }

    /**
     * Checks a use of a kernel, and gives the passes that carry it out.
     *
     * @throws InvalidInputException with a pointer relative to the node
     */
    public static List<Pass> passes(String kernel, List<ImageType> inputs, ObjectNode params, Border border) {
        KernelCall call = new KernelCall(kernel, inputs, params, border);
        List<Pass> passes = requireNonNull(BY_NAME.get(kernel)).apply(call);
        call.refuseUnreadParams();
        return passes;
    }

    @Override
    public List<String> get() {
        return names();
    }

    private static Map.Entry<String, Function<KernelCall, List<Pass>>> kernel(
            String name, Function<KernelCall, List<Pass>> passes) {
        return Map.entry(name, passes);
    }
}
