/** Fuses a graph's steps into groups, tiles them, and decides where the images between them live. */
@NullMarked
package dev.dryrack.openvx.plan;

import org.jspecify.annotations.NullMarked;
