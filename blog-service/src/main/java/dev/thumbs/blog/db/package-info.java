@NullMarked
package dev.thumbs.blog.db;

import org.jspecify.annotations.NullMarked;
