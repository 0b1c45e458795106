@NullMarked
package dev.thumbs.blog.moderation;

import org.jspecify.annotations.NullMarked;
