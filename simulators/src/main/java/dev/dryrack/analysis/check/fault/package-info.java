/** The ways in which real machines are known to fall short, each as overrides that a model can run. */
@NullMarked
package dev.dryrack.analysis.check.fault;

import org.jspecify.annotations.NullMarked;
