/** What describes a cluster: its network, its nodes and its MPI library. */
@NullMarked
package dev.dryrack.cluster.hardware;

import org.jspecify.annotations.NullMarked;
