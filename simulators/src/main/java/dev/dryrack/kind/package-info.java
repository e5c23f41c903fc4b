/** The seam between the service and its models: what a kind of job takes and gives. */
@NullMarked
package dev.dryrack.kind;

import org.jspecify.annotations.NullMarked;
