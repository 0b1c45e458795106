/** Blocked and erased users, and ended tokens, as the gateway and thumb-service hold them in memory. */
@NullMarked
package dev.thumbs.common.restrictions;

import org.jspecify.annotations.NullMarked;
