/** The HTTP interface. It validates, stores and reads, and never simulates. */
@NullMarked
package dev.dryrack.api;

import org.jspecify.annotations.NullMarked;
