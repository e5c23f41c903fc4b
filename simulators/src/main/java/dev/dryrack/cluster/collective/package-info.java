/** Collective algorithms as schedules: who sends what to whom in each step, on no hardware in particular. */
@NullMarked
package dev.dryrack.cluster.collective;

import org.jspecify.annotations.NullMarked;
