/** The mpi-collective job kind: times a schedule on a cluster, and explains the result. */
@NullMarked
package dev.dryrack.cluster.mpi;

import org.jspecify.annotations.NullMarked;
