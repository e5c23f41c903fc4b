/** A node with accelerators: what describes it, and the links that join its devices. */
@NullMarked
package dev.dryrack.server;

import org.jspecify.annotations.NullMarked;
