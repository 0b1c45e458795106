@NullMarked
package dev.thumbs.executor.sync;

import org.jspecify.annotations.NullMarked;
