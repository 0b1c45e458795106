/** What happens to every request, before it is answered here or passed to a service. */
@NullMarked
package dev.thumbs.gateway.door;

import org.jspecify.annotations.NullMarked;
