@NullMarked
package dev.thumbs.common.clock;

import org.jspecify.annotations.NullMarked;
