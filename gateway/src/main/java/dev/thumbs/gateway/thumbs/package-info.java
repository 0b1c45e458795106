/** The thumb and state routes. */
@NullMarked
package dev.thumbs.gateway.thumbs;

import org.jspecify.annotations.NullMarked;
