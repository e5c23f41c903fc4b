/** The connection to PostgreSQL, where the API and the workers meet. */
@NullMarked
package dev.dryrack.db;

import org.jspecify.annotations.NullMarked;
