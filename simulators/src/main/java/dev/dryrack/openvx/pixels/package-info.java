/** Computes a graph's outputs by carrying out its plan, tile by tile. */
@NullMarked
package dev.dryrack.openvx.pixels;

import org.jspecify.annotations.NullMarked;
