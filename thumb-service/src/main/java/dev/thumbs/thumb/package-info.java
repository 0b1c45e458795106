@NullMarked
package dev.thumbs.thumb;

import org.jspecify.annotations.NullMarked;
