@NullMarked
package dev.thumbs.blog.restrictions;

import org.jspecify.annotations.NullMarked;
