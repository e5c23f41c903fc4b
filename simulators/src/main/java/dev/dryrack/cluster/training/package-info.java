/** A transformer's training step, made into a program from the model's shape and a layout. */
@NullMarked
package dev.dryrack.cluster.training;

import org.jspecify.annotations.NullMarked;
