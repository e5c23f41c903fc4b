/** Every link of a cluster under an integer id, the routes over them, and the two ways to load them: by sums, or by events. */
@NullMarked
package dev.dryrack.cluster.fabric;

import org.jspecify.annotations.NullMarked;
