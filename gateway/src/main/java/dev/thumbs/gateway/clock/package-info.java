@NullMarked
package dev.thumbs.gateway.clock;

import org.jspecify.annotations.NullMarked;
