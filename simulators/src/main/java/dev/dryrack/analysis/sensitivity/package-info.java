/** Which of a machine's parameters decide a point. */
@NullMarked
package dev.dryrack.analysis.sensitivity;

import org.jspecify.annotations.NullMarked;
