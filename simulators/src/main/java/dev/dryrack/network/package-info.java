/** Interconnects: their links, and the route from one node to another. */
@NullMarked
package dev.dryrack.network;

import org.jspecify.annotations.NullMarked;
