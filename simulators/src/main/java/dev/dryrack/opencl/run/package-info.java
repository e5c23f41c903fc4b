/** Runs a kernel's work-groups in Java: whole, for their output, or just far enough to learn their addresses and paths. */
@NullMarked
package dev.dryrack.opencl.run;

import org.jspecify.annotations.NullMarked;
