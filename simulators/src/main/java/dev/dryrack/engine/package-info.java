/** Times transfers that share links. It knows no hardware: a link is a capacity and nothing more. */
@NullMarked
package dev.dryrack.engine;

import org.jspecify.annotations.NullMarked;
