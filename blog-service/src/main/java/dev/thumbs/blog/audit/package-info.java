@NullMarked
package dev.thumbs.blog.audit;

import org.jspecify.annotations.NullMarked;
