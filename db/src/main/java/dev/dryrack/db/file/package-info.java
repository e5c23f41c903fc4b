/** Uploaded files, stored by the hash of their content. */
@NullMarked
package dev.dryrack.db.file;

import org.jspecify.annotations.NullMarked;
