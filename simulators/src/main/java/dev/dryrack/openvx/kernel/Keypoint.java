package dev.dryrack.openvx.kernel;

import dev.dryrack.openvx.image.ImageType;
import dev.dryrack.schema.Default;
import dev.dryrack.schema.Doc;
import dev.dryrack.schema.Range;

@Doc("A point of interest in an image.")
public record Keypoint(
        @Doc("Its column.") @Range(min = -ImageType.MAX_SIDE, max = 2 * ImageType.MAX_SIDE)
        int x,

        @Doc("Its row.") @Range(min = -ImageType.MAX_SIDE, max = 2 * ImageType.MAX_SIDE)
        int y,

        @Doc("How marked it is.") @Default("1") double strength,

        @Doc("False once optical flow has lost it.") @Default("true")
        boolean tracked) {

    /** The most in one list. */
    public static final int MAX_LISTED = 1 << 15;
    /** The size of OpenVX's vx_keypoint_t. */
    static final int BYTES = 28;
}
