/** A check host by host, as a report for a vendor or for CI. */
@NullMarked
package dev.dryrack.analysis.acceptance;

import org.jspecify.annotations.NullMarked;
