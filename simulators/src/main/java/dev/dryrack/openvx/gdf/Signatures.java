package dev.dryrack.openvx.gdf;

import static java.util.Objects.requireNonNull;

import dev.dryrack.openvx.kernel.Kernels;
import dev.dryrack.schema.Names;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** The arguments of each kernel's node, in the order of the C API. */
final class Signatures {
    private static final String KHRONOS = "org.khronos.openvx.";

    /**
     * {@code in} and {@code out} are images, unless another type follows. {@code :format}, {@code :size} or {@code
     * :levels} says what the kernel must be told of an output. {@code result} is a part of a result that is no image. The rest are {@code PARAMETER:TYPE}. A question
     * mark means that an argument may be null or left out.
     */
    private static final Map<String, List<String>> ARGUMENTS = """
            absdiff               in in out:format
            add                   in in policy:enum out:format
            subtract              in in policy:enum out:format
            multiply              in in scale:number overflowPolicy:enum roundingPolicy:enum out:format
            and                   in in out
            or                    in in out
            xor                   in in out
            not                   in out
            weighted_average      in alpha:number in out
            magnitude             in in out
            phase                 in in out
            threshold             in value:threshold out
            table_lookup          in lut:lut out
            convertdepth          in out:format policy:enum shift:number?
            color_convert         in out:format
            channel_extract       in channel:enum out
            channel_combine       in in in in? out:format
            box_3x3               in out
            gaussian_3x3          in out
            median_3x3            in out
            erode_3x3             in out
            dilate_3x3            in out
            sobel_3x3             in out? out?
            custom_convolution    in conv:convolution out:format
            non_linear_filter     function:enum in mask:mask out
            scale_image           in out:size type:enum?
            halfscale_gaussian    in out kernelSize:number?
            warp_affine           in matrix:warp type:enum? out:size
            warp_perspective      in matrix:warp type:enum? out:size
            histogram             in result:distribution
            equalize_histogram    in out
            integral_image        in out
            mean_stddev           in result? result?
            minmaxloc             in result? result? result? result? result? result?
            canny_edge_detector   in lower:hysteresis gradientSize:number normType:enum out
            harris_corners        in strengthThresh:number minDistance:number sensitivity:number \
                                  gradientSize:number blockSize:number result result?
            fast_corners          in strengthThresh:number nonmaxSuppression:boolean result result?
            min                   in in out
            max                   in in out
            copy                  in:any out:any
            remap                 in table:remap type:enum? out:size
            gaussian_pyramid      in out:pyramid
            laplacian_pyramid     in out:levels out
            laplacian_reconstruct in:pyramid in out
            optical_flow_pyr_lk   in:pyramid in:pyramid in:array estimates:array? out:array termination:enum \
                                  epsilon:number numIterations:number useEstimates:flag windowDimension:number
            non_max_suppression   in in? winSize:number out
            lbp                   in format:enum kernelSize:number out
            match_template        in in matchingMethod:enum out
            bilateral_filter      in diameter:number sigmaSpace:number sigmaValues:number out
            hough_lines_p         in params:hough result result?
            hog_cells             in cellWidth:number cellHeight:number numBins:number out:tensor out:tensor
            hog_features          in in:tensor in:tensor params:struct size:flag out:tensor
            """.lines()
            .map(line -> List.of(line.split(" +")))
            .collect(Collectors.toMap(words -> words.get(0), words -> words.subList(1, words.size())));

    private Signatures() {}

    /** Whether it has a reversed domain name other than Khronos's. */
    static boolean isVendors(String written) {
        return written.contains(".") && !written.toLowerCase(Locale.ROOT).startsWith("org.khronos.open");
    }

    /** Dryrack's name for a kernel of the file's. */
    static String kernel(String written) {
        String name = written.toLowerCase(Locale.ROOT).replace(KHRONOS, "").replace("copy_node", "copy");
        if (!ARGUMENTS.containsKey(name)) {
            throw Remarks.fault("Dryrack has no kernel " + Names.quote(written) + ". It has these of " + KHRONOS + "*: "
                    + String.join(", ", Kernels.builtIn()));
        }
        return name;
    }

    static List<String> arguments(String kernel) {
        return requireNonNull(ARGUMENTS.get(kernel));
    }
}
