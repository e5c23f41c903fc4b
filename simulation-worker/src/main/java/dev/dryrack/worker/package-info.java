/** Claims tasks from the queue, runs them, and stores their points. */
@NullMarked
package dev.dryrack.worker;

import org.jspecify.annotations.NullMarked;
