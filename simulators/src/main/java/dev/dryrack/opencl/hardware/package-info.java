/** An OpenCL device as data: its compute unit, caches and memory. */
@NullMarked
package dev.dryrack.opencl.hardware;

import org.jspecify.annotations.NullMarked;
