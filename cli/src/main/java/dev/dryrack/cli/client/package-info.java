/** What the commands that talk to a server share: its address, its routes and its problems. */
@NullMarked
package dev.dryrack.cli.client;

import org.jspecify.annotations.NullMarked;
