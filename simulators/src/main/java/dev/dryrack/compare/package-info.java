/** Lining up the points of several jobs: ratios, differences, crossovers and verdicts. */
@NullMarked
package dev.dryrack.compare;

import org.jspecify.annotations.NullMarked;
