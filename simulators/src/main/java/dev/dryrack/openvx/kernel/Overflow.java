package dev.dryrack.openvx.kernel;

import dev.dryrack.openvx.image.ImageFormat;

/** What becomes of a result that its format cannot hold. */
enum Overflow {
    SATURATE,
    WRAP;

    int fit(long value, ImageFormat format) {
        return this == SATURATE ? format.saturate(value) : format.wrap(value);
    }
}
