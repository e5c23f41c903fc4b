/** What a log shows of how its run went, which importing finds and checking weighs. */
@NullMarked
package dev.dryrack.analysis.evidence;

import org.jspecify.annotations.NullMarked;
