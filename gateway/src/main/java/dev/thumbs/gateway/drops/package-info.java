@NullMarked
package dev.thumbs.gateway.drops;

import org.jspecify.annotations.NullMarked;
