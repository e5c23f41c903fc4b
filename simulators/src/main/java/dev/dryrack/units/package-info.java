/** Quantities with units, as users write them: sizes, rates, times and clocks. */
@NullMarked
package dev.dryrack.units;

import org.jspecify.annotations.NullMarked;
