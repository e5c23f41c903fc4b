/** The ways in which real machines are known to fall short: how each is simulated, and what a log says of it. */
@NullMarked
package dev.dryrack.analysis.check.fault;

import org.jspecify.annotations.NullMarked;
