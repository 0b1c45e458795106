/** The WebFilters that every request passes, in the order that {@link dev.thumbs.gateway.chain.Chain} gives. */
@NullMarked
package dev.thumbs.gateway.chain;

import org.jspecify.annotations.NullMarked;
