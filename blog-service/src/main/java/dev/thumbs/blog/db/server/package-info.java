@NullMarked
package dev.thumbs.blog.db.server;

import org.jspecify.annotations.NullMarked;
