/** JMH benchmarks. Their figures and commands are in docs/performance.md. */
@NullMarked
package dev.dryrack.benchmarks;

import org.jspecify.annotations.NullMarked;
