/** Turning benchmark tools' logs into finished jobs. */
@NullMarked
package dev.dryrack.api.imports;

import org.jspecify.annotations.NullMarked;
