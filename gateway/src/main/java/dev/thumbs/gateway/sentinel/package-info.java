/** Sentinel's standard rules and its dashboard. */
@NullMarked
package dev.thumbs.gateway.sentinel;

import org.jspecify.annotations.NullMarked;
