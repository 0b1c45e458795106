/** Live counts as server-sent events. */
@NullMarked
package dev.thumbs.gateway.stream;

import org.jspecify.annotations.NullMarked;
