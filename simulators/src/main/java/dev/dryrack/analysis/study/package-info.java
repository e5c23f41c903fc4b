/** The papers that Dryrack is built after, claim by claim. */
@NullMarked
package dev.dryrack.analysis.study;

import org.jspecify.annotations.NullMarked;
