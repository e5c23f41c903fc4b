/** The state of the queue and its workers, for Prometheus. */
@NullMarked
package dev.dryrack.api.monitor;

import org.jspecify.annotations.NullMarked;
