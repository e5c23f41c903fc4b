/** Jobs, their points and their artifacts. */
@NullMarked
package dev.dryrack.db.job;

import org.jspecify.annotations.NullMarked;
