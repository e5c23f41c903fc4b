/** Turns a kernel into one device's instructions: selects them, orders them, spills, and packs them for issue. */
@NullMarked
package dev.dryrack.opencl.compiler;

import org.jspecify.annotations.NullMarked;
