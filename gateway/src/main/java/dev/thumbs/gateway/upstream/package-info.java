/** The services behind the gateway: their instances, breakers and time-outs. */
@NullMarked
package dev.thumbs.gateway.upstream;

import org.jspecify.annotations.NullMarked;
