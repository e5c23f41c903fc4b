/** Uploading the files that jobs read. */
@NullMarked
package dev.dryrack.api.file;

import org.jspecify.annotations.NullMarked;
