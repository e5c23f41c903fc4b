/** Results and comparisons as documents that stand alone. */
@NullMarked
package dev.dryrack.analysis.writeup;

import org.jspecify.annotations.NullMarked;
