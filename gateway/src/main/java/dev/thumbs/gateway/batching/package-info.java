/** Merges waiting requests into one call. */
@NullMarked
package dev.thumbs.gateway.batching;

import org.jspecify.annotations.NullMarked;
