/** The conventions that all routes share: bodies, limits, pages and problems. */
@NullMarked
package dev.dryrack.api.http;

import org.jspecify.annotations.NullMarked;
