/** The only public process. Every request starts in {@code door}. */
@NullMarked
package dev.thumbs.gateway;

import org.jspecify.annotations.NullMarked;
