/** Images, the windows of them that kernels work on, test patterns and picture files. */
@NullMarked
package dev.dryrack.openvx.image;

import org.jspecify.annotations.NullMarked;
