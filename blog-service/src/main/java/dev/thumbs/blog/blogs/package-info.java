@NullMarked
package dev.thumbs.blog.blogs;

import org.jspecify.annotations.NullMarked;
