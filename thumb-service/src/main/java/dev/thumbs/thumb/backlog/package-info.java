@NullMarked
package dev.thumbs.thumb.backlog;

import org.jspecify.annotations.NullMarked;
