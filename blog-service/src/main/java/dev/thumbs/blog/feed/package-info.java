@NullMarked
package dev.thumbs.blog.feed;

import org.jspecify.annotations.NullMarked;
