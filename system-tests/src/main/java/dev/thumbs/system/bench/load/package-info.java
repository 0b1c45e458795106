/** Who asks for what, and the load generator that asks it. */
@NullMarked
package dev.thumbs.system.bench.load;

import org.jspecify.annotations.NullMarked;
