/** Reads request bodies within a bounded memory, of which each address has its share. */
@NullMarked
package dev.thumbs.gateway.bodies;

import org.jspecify.annotations.NullMarked;
