/** A copy of the restrictions, for gateways that start while blog-service or MySQL is away. */
@NullMarked
package dev.thumbs.thumb.restrictions;

import org.jspecify.annotations.NullMarked;
