/** A clustered manycore, as data. */
@NullMarked
package dev.dryrack.openvx.chip;

import org.jspecify.annotations.NullMarked;
