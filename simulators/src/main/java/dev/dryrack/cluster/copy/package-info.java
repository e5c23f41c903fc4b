/** Copies between the memories of GPUs and hosts, and the job kind that times one. */
@NullMarked
package dev.dryrack.cluster.copy;

import org.jspecify.annotations.NullMarked;
