/** The real devices that workers have. */
@NullMarked
package dev.dryrack.api.device;

import org.jspecify.annotations.NullMarked;
