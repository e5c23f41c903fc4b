/** Skeletons of applications on accelerators: their computing and communication, and none of their results. */
@NullMarked
package dev.dryrack.cluster.application;

import org.jspecify.annotations.NullMarked;
