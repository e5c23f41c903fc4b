/** The OpenAPI document, whose schemas come from the same records that requests are bound to. */
@NullMarked
package dev.dryrack.api.openapi;

import org.jspecify.annotations.NullMarked;
