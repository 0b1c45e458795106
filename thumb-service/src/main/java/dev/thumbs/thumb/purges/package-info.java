@NullMarked
package dev.thumbs.thumb.purges;

import org.jspecify.annotations.NullMarked;
