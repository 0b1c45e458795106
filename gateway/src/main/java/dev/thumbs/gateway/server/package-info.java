/** The web server under the chain: connections, their memory, and the access log. */
@NullMarked
package dev.thumbs.gateway.server;

import org.jspecify.annotations.NullMarked;
