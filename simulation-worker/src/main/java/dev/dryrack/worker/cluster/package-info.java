/** Builds the MPI benchmark with the site's compiler, and measures points by starting it with the site's launcher. */
@NullMarked
package dev.dryrack.worker.cluster;

import org.jspecify.annotations.NullMarked;
