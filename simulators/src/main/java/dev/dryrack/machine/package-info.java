/** Hardware as data: named, versioned descriptions, each value with its source. */
@NullMarked
package dev.dryrack.machine;

import org.jspecify.annotations.NullMarked;
