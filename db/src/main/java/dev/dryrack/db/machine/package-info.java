/** Users' own machines, in versions that never change. */
@NullMarked
package dev.dryrack.db.machine;

import org.jspecify.annotations.NullMarked;
