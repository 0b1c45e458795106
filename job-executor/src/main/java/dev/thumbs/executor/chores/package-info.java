@NullMarked
package dev.thumbs.executor.chores;

import org.jspecify.annotations.NullMarked;
