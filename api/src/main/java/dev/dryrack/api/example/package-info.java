/** The example studies that Dryrack ships. */
@NullMarked
package dev.dryrack.api.example;

import org.jspecify.annotations.NullMarked;
