/** What runs in the child JVM: the only code that calls OpenCL. */
@NullMarked
package dev.dryrack.worker.device.host;

import org.jspecify.annotations.NullMarked;
