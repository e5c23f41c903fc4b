/** Collectives in GPU memory, after the design of NCCL. */
@NullMarked
package dev.dryrack.cluster.nccl;

import org.jspecify.annotations.NullMarked;
