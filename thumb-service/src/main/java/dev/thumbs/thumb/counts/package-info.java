@NullMarked
package dev.thumbs.thumb.counts;

import org.jspecify.annotations.NullMarked;
