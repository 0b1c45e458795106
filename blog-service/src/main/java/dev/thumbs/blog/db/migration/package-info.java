@NullMarked
package dev.thumbs.blog.db.migration;

import org.jspecify.annotations.NullMarked;
