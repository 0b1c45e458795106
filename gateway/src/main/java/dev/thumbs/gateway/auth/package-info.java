/** Who is calling, and whether a moderator has shut them out. */
@NullMarked
package dev.thumbs.gateway.auth;

import org.jspecify.annotations.NullMarked;
