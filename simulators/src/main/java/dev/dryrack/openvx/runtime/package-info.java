/** Turns a plan into each cluster's commands, and times them on the transfer engine. */
@NullMarked
package dev.dryrack.openvx.runtime;

import org.jspecify.annotations.NullMarked;
