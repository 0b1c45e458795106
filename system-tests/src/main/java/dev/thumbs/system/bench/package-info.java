/** The benchmark's command line and its order of work. */
@NullMarked
package dev.thumbs.system.bench;

import org.jspecify.annotations.NullMarked;
