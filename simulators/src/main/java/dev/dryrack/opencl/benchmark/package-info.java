/** The micro-benchmarks. Each is one class that describes a kernel for a spec. */
@NullMarked
package dev.dryrack.opencl.benchmark;

import org.jspecify.annotations.NullMarked;
