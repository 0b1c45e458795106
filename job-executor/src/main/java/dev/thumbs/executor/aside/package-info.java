@NullMarked
package dev.thumbs.executor.aside;

import org.jspecify.annotations.NullMarked;
