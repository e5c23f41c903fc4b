/** Names that stand for jobs. */
@NullMarked
package dev.dryrack.db.baseline;

import org.jspecify.annotations.NullMarked;
