package dev.dryrack.openvx.kernel;

/** One sweep of a kernel over the tiles of an image. Most kernels are one pass; those that need the whole image are two. */
public sealed interface Pass permits ImageMapping, ImageReduction {
    Reach reach();

    /** Its cost for a pixel, as a multiple of the kernel's cycles a pixel. */
    double weight();
}
