/** The catalogue, and users' own machines. */
@NullMarked
package dev.dryrack.api.machine;

import org.jspecify.annotations.NullMarked;
