package dev.dryrack.openvx.kernel;

/** One sweep of a kernel over tiles. Most kernels are one pass. Those that need the whole image are two, and a pyramid has one a level. */
public sealed interface Pass permits ImageMapping, ImageReduction, ItemPass, CustomPass {
    InputReach reach();

    /** Its cost for a pixel or an item, as a multiple of the kernel's cycles a pixel. */
    double weight();
}
