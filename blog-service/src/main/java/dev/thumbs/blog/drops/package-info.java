@NullMarked
package dev.thumbs.blog.drops;

import org.jspecify.annotations.NullMarked;
