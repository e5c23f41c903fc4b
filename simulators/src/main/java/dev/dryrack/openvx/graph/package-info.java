/** A graph as users write it, and its verification. */
@NullMarked
package dev.dryrack.openvx.graph;

import org.jspecify.annotations.NullMarked;
