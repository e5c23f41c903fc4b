/** Two ways to time a schedule on a cluster: message by message, or step by step. */
@NullMarked
package dev.dryrack.cluster.fidelity;

import org.jspecify.annotations.NullMarked;
