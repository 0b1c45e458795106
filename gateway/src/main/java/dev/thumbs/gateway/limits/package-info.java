/** How much a caller may ask, and from where. */
@NullMarked
package dev.thumbs.gateway.limits;

import org.jspecify.annotations.NullMarked;
