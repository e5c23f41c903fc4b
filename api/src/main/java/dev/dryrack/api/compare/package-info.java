/** Comparing jobs, and the baselines that name them. */
@NullMarked
package dev.dryrack.api.compare;

import org.jspecify.annotations.NullMarked;
