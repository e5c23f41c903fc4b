/** The job kind that fits a machine to measurements. */
@NullMarked
package dev.dryrack.analysis.calibration;

import org.jspecify.annotations.NullMarked;
