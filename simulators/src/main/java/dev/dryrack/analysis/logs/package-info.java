/** Reads benchmark tools' output, unedited, into jobs that could be simulated. */
@NullMarked
package dev.dryrack.analysis.logs;

import org.jspecify.annotations.NullMarked;
