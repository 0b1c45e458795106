@NullMarked
package dev.thumbs.blog;

import org.jspecify.annotations.NullMarked;
