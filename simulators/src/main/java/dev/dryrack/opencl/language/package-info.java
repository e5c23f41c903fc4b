/** The front end for OpenCL C: preprocessor, parser, and lowering to scalar operations. It knows no device. */
@NullMarked
package dev.dryrack.opencl.language;

import org.jspecify.annotations.NullMarked;
