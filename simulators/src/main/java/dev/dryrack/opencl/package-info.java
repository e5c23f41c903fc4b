/** The opencl job kind: runs a micro-benchmark on a simulated or a real device, and explains the result. */
@NullMarked
package dev.dryrack.opencl;

import org.jspecify.annotations.NullMarked;
