/** The OpenVX kernels: what each takes and gives, what it reads for a tile, and its arithmetic. */
@NullMarked
package dev.dryrack.openvx.kernel;

import org.jspecify.annotations.NullMarked;
