/** The web page, the button's script and the API's documentation. */
@NullMarked
package dev.thumbs.gateway.site;

import org.jspecify.annotations.NullMarked;
