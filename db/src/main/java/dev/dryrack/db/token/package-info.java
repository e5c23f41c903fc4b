/** Bearer tokens, of which only a hash is kept. */
@NullMarked
package dev.dryrack.db.token;

import org.jspecify.annotations.NullMarked;
