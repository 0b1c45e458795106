/** The routes that Spring Cloud Gateway forwards to a service. */
@NullMarked
package dev.thumbs.gateway.bodies;

import org.jspecify.annotations.NullMarked;
