@NullMarked
package dev.thumbs.thumb.thumbs;

import org.jspecify.annotations.NullMarked;
