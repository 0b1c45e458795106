@NullMarked
package dev.thumbs.blog.clock;

import org.jspecify.annotations.NullMarked;
