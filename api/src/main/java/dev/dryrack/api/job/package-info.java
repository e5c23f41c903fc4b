/** Submitting, following and ending jobs. */
@NullMarked
package dev.dryrack.api.job;

import org.jspecify.annotations.NullMarked;
