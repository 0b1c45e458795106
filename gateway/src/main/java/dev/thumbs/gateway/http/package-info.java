/** A request as the gateway sees it, and the ways to answer it. */
@NullMarked
package dev.thumbs.gateway.http;

import org.jspecify.annotations.NullMarked;
