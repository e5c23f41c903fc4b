/** Reports as single files: a small document model, written as HTML or Markdown. All its text stays text. */
@NullMarked
package dev.dryrack.analysis.report;

import org.jspecify.annotations.NullMarked;
