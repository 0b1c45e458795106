@NullMarked
package dev.thumbs.blog.idempotency;

import org.jspecify.annotations.NullMarked;
