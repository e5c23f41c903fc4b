/** Whole programs on a fabric: each rank's graph of computing and communication, and the job kind that users write one in. */
@NullMarked
package dev.dryrack.cluster.program;

import org.jspecify.annotations.NullMarked;
