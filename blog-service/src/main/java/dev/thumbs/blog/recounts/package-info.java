@NullMarked
package dev.thumbs.blog.recounts;

import org.jspecify.annotations.NullMarked;
