/** How far each model is from real measurements, and the bounds that it is held to. */
@NullMarked
package dev.dryrack.analysis.accuracy;

import org.jspecify.annotations.NullMarked;
