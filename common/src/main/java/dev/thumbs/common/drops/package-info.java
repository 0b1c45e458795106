@NullMarked
package dev.thumbs.common.drops;

import org.jspecify.annotations.NullMarked;
