/** Turns the table of {@code nvidia-smi topo -m} into overrides of a machine. */
@NullMarked
package dev.dryrack.topo;

import org.jspecify.annotations.NullMarked;
