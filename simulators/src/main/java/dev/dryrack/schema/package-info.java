/** One description of each input, a plain record, from which binding, errors and JSON Schema all follow. */
@NullMarked
package dev.dryrack.schema;

import org.jspecify.annotations.NullMarked;
