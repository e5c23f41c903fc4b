/** A cycle-level model of one compute unit and its share of the memory system. */
@NullMarked
package dev.dryrack.opencl.unit;

import org.jspecify.annotations.NullMarked;
