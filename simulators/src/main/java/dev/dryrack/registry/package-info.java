/** The one list of job kinds, and the catalogue that follows from it. */
@NullMarked
package dev.dryrack.registry;

import org.jspecify.annotations.NullMarked;
