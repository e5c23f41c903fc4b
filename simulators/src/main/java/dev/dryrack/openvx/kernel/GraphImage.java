package dev.dryrack.openvx.kernel;

import dev.dryrack.openvx.image.ImageType;

/** An image of the graph, with the format and size that were given or inferred. */
public record GraphImage(String name, ImageType type) implements GraphData {}
