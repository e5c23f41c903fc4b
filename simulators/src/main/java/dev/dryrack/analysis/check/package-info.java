/** The job kind {@code check}: is this what that machine should give, and if not, why? */
@NullMarked
package dev.dryrack.analysis.check;

import org.jspecify.annotations.NullMarked;
