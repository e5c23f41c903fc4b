/** The queue's table, the workers that serve it, and the signals that wake them. */
@NullMarked
package dev.dryrack.db.queue;

import org.jspecify.annotations.NullMarked;
