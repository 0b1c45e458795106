@NullMarked
package dev.thumbs.executor.warmup;

import org.jspecify.annotations.NullMarked;
