/** Text as people save and paste it, for all the readers. */
@NullMarked
package dev.dryrack.text;

import org.jspecify.annotations.NullMarked;
