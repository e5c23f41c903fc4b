/** Tables, results and progress, as a terminal shows them. */
@NullMarked
package dev.dryrack.cli.print;

import org.jspecify.annotations.NullMarked;
