@NullMarked
package dev.thumbs.executor.drops;

import org.jspecify.annotations.NullMarked;
