@NullMarked
package dev.thumbs.blog.lists;

import org.jspecify.annotations.NullMarked;
