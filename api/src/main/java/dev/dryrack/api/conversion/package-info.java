/** Turns other tools' descriptions into parts of a job request. */
@NullMarked
package dev.dryrack.api.conversion;

import org.jspecify.annotations.NullMarked;
