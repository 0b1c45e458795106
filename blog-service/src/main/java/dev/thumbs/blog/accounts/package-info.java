@NullMarked
package dev.thumbs.blog.accounts;

import org.jspecify.annotations.NullMarked;
