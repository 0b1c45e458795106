@NullMarked
package dev.thumbs.executor;

import org.jspecify.annotations.NullMarked;
