/** Finds a worker's OpenCL devices, announces them, and measures points on them through a child JVM. */
@NullMarked
package dev.dryrack.worker.device;

import org.jspecify.annotations.NullMarked;
