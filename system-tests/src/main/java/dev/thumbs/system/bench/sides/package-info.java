/** The systems under test: this platform, and a running peer. */
@NullMarked
package dev.thumbs.system.bench.sides;

import org.jspecify.annotations.NullMarked;
