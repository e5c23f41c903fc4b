/** How far each model is from real measurements. */
@NullMarked
package dev.dryrack.analysis.accuracy;

import org.jspecify.annotations.NullMarked;
