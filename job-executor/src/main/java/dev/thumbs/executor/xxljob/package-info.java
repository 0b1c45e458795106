@NullMarked
package dev.thumbs.executor.xxljob;

import org.jspecify.annotations.NullMarked;
