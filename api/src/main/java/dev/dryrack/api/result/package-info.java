/** Reading what jobs found: results, exports, points and artifacts. */
@NullMarked
package dev.dryrack.api.result;

import org.jspecify.annotations.NullMarked;
