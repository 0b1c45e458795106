@NullMarked
package dev.thumbs.common.redis;

import org.jspecify.annotations.NullMarked;
