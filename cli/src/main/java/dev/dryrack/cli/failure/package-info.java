/** How a command fails: a message for the user, with no password in it, and an exit code. */
@NullMarked
package dev.dryrack.cli.failure;

import org.jspecify.annotations.NullMarked;
