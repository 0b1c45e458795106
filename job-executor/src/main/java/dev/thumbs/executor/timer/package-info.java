@NullMarked
package dev.thumbs.executor.timer;

import org.jspecify.annotations.NullMarked;
