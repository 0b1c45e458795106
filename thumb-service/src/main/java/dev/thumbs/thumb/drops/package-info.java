@NullMarked
package dev.thumbs.thumb.drops;

import org.jspecify.annotations.NullMarked;
