/** The {@code dryrack} executable: one class for each command. */
@NullMarked
package dev.dryrack.cli;

import org.jspecify.annotations.NullMarked;
