@NullMarked
package dev.thumbs.blog.adminlog;

import org.jspecify.annotations.NullMarked;
