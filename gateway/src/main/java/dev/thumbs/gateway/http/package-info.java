/** What all handlers share: who is calling, how to answer, and the common refusals. */
@NullMarked
package dev.thumbs.gateway.http;

import org.jspecify.annotations.NullMarked;
