/** A kernel as scalar operations in structured control flow: what the front end gives, whatever the device. */
@NullMarked
package dev.dryrack.opencl.ir;

import org.jspecify.annotations.NullMarked;
