/** The one description of a kernel, which gives its OpenCL C and the output that it must compute. */
@NullMarked
package dev.dryrack.opencl.kernel;

import org.jspecify.annotations.NullMarked;
