@NullMarked
package dev.thumbs.thumb.state;

import org.jspecify.annotations.NullMarked;
