/** The job kind {@code openvx}: vision graphs on a clustered manycore, after the design of Hascoët et al. */
@NullMarked
package dev.dryrack.openvx;

import org.jspecify.annotations.NullMarked;
