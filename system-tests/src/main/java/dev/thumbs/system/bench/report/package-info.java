/** Figures, their spread, and the checks that failed. */
@NullMarked
package dev.thumbs.system.bench.report;

import org.jspecify.annotations.NullMarked;
