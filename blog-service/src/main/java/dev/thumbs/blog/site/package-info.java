@NullMarked
package dev.thumbs.blog.site;

import org.jspecify.annotations.NullMarked;
