@NullMarked
package dev.thumbs.blog.chores;

import org.jspecify.annotations.NullMarked;
