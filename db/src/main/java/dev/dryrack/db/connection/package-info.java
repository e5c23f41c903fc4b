/** Reaching the database, migrating it, and knowing when it is away. */
@NullMarked
package dev.dryrack.db.connection;

import org.jspecify.annotations.NullMarked;
