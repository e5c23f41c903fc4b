/** Lining up the points of several jobs: ratios, differences, crossovers and verdicts. */
@NullMarked
package dev.dryrack.analysis.compare;

import org.jspecify.annotations.NullMarked;
