/** Backups that need none of PostgreSQL's client programs. */
@NullMarked
package dev.dryrack.db.backup;

import org.jspecify.annotations.NullMarked;
