/** Who is calling, and what they may do. */
@NullMarked
package dev.dryrack.api.access;

import org.jspecify.annotations.NullMarked;
