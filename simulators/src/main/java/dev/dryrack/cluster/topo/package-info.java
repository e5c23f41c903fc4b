/** Turns the table of {@code nvidia-smi topo -m} into overrides of a machine. */
@NullMarked
package dev.dryrack.cluster.topo;

import org.jspecify.annotations.NullMarked;
