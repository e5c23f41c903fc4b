/** Running one spec on one machine, with whatever its calibration adds. */
@NullMarked
package dev.dryrack.prediction;

import org.jspecify.annotations.NullMarked;
