/** Reducing in the network hardware, after the design of Gao, Schmidt and Sass. */
@NullMarked
package dev.dryrack.cluster.offload;

import org.jspecify.annotations.NullMarked;
