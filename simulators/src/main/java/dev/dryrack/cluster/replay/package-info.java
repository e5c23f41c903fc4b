/** Users' own traces, read into programs and run on a fabric. */
@NullMarked
package dev.dryrack.cluster.replay;

import org.jspecify.annotations.NullMarked;
