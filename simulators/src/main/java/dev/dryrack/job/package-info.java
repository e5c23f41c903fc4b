/** From a job's request to its points: validation, sweeps, limits and requirements. */
@NullMarked
package dev.dryrack.job;

import org.jspecify.annotations.NullMarked;
