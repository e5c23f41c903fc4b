/** A durable PostgreSQL server that Dryrack runs itself, so that a newcomer need not set one up. */
@NullMarked
package dev.dryrack.db.embedded;

import org.jspecify.annotations.NullMarked;
